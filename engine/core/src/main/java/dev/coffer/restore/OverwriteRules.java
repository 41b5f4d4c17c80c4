package dev.coffer.restore;

import dev.coffer.files.Accounts;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.files.Node;
import dev.coffer.files.Status;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.Located;
import dev.coffer.tree.Metadata;
import java.time.Duration;

/** Applies an overwrite policy to what is in the target. */
final class OverwriteRules {

    /** What FAT keeps of a time. */
    private static final Duration COARSEST_TIME = Duration.ofSeconds(2);

    private final Overwrite policy;
    private final boolean setsOwners = Accounts.isRoot();

    OverwriteRules(Overwrite policy) {
        this.policy = policy;
    }

    /** Whether what is skipped is known to equal its entry. */
    boolean skipsOnlyEquals() {
        return policy == Overwrite.IF_CHANGED || policy == Overwrite.FINISH;
    }

    /** Whether something other than an earlier try has put it there, or a power cut has spoilt it. */
    boolean isForeign(Entry entry, Status existing) {
        return policy == Overwrite.FINISH
                && (Status.Type.of(entry.body()) != existing.type()
                        || (entry.body() instanceof Body.RegularFile file
                                && (file.content().length() != existing.size()
                                        || Duration.between(entry.metadata().modified(), existing.modified())
                                                        .abs()
                                                        .compareTo(COARSEST_TIME)
                                                > 0)));
    }

    boolean replaces(Folder parent, Entry entry, Status existing) throws FileException {
        return policy == Overwrite.IF_CHANGED ? !isSame(parent, entry, existing) : allows(entry, existing);
    }

    /** Metadata that a backup had to make up, as for the folder around a stream, never overrides a real folder's. */
    boolean updatesFolder(Located folder, Status existing) {
        return !folder.entry().metadata().madeUp() && (policy == Overwrite.FINISH || allows(folder.entry(), existing));
    }

    private boolean allows(Entry entry, Status existing) {
        return switch (policy) {
            case NEVER, FINISH -> false;
            case IF_NEWER -> entry.metadata().modified().isAfter(existing.modified());
            case IF_CHANGED, ALWAYS -> true;
        };
    }

    private boolean isSame(Folder parent, Entry entry, Status existing) throws FileException {
        Metadata metadata = entry.metadata();
        if (Status.Type.of(entry.body()) != existing.type()
                || !metadata.modified().equals(existing.modified())
                || (existing.type() != Status.Type.SYMLINK && metadata.mode() != existing.mode())
                || (setsOwners && !hasSameOwner(metadata, existing))) {
            return false;
        }
        return switch (entry.body()) {
            case Body.RegularFile file -> file.content().length() == existing.size();
            case Body.Symlink link -> link.target().equals(parent.readLink(entry.name()));
            case Body.Device device ->
                device.major() == existing.deviceMajor() && device.minor() == existing.deviceMinor();
            default -> true;
        };
    }

    private static boolean hasSameOwner(Metadata metadata, Status existing) {
        return isOwner(metadata.user(), existing.user()) && isOwner(metadata.group(), existing.group());
    }

    private static boolean isOwner(Metadata.Owner wanted, Metadata.Owner found) {
        return wanted.number() == found.number() || wanted.number() == Node.SAME_OWNER;
    }
}
