package dev.coffer.coordination;

import java.util.List;

/** One node's picture of the repository, which the cluster keeps level with the store. */
public interface Follower {
    /**
     * Lists the store.
     *
     * @param wasAway whether others may have changed it unheard
     * @return whether all that was known is still there
     */
    boolean listStore(boolean wasAway);

    /** False if an object was gone already. What has replaced it was announced before that. */
    boolean apply(List<Change> changes);

    /** All changes up to some moment are applied, and none is missed. */
    void noteLevel();

    /** The last step of joining. The node may write by then. */
    void settle();

    long highestSequence();

    /** Whether an admin has vouched for what this node knows, or a node that was vouched for has. */
    boolean isConfirmed();

    void confirm();
}
