package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.archive.AclText;
import dev.coffer.encoding.Spelling;
import dev.coffer.files.Accounts;
import dev.coffer.files.FileException;
import dev.coffer.files.Node;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Metadata;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Gives a restored inode its metadata, in an order in which no step undoes or forbids another. Safe for many threads. */
final class Attributes {
    private static final List<ByteString> ACLS = List.of(AclText.LINUX_ACCESS, AclText.LINUX_DEFAULT);
    private static final int SETUID_AND_SETGID = 06000;
    /** Every UNIX file system holds the times from 1970 to this one. */
    private static final Instant LAST_SAFE_TIME = Instant.ofEpochSecond(Integer.MAX_VALUE);

    private final RestoreReport report;

    Attributes(RestoreReport report) {
        this.report = report;
    }

    static boolean hasNoOwner(Metadata metadata) {
        return metadata.user().equals(Metadata.Owner.UNKNOWN)
                && metadata.group().equals(Metadata.Owner.UNKNOWN);
    }

    /**
     * Reports what cannot be set, and goes on.
     *
     * @param mayHaveAcls whether the inode is old, or its folder hands ACLs down
     */
    void apply(Node node, Located located, boolean mayHaveAcls) {
        Metadata metadata = located.entry().metadata();
        Body body = located.entry().body();
        EntryPath path = located.path();
        boolean owned = setOwner(node, path, metadata);
        if (mayHaveAcls && !(body instanceof Body.Symlink)) {
            attempt(path, "Its inherited ACL is not removed", () -> removeAcls(node));
        }
        if (!metadata.xattrs().isEmpty()) {
            setXattrs(node, path, metadata.xattrs());
        }
        if (!(body instanceof Body.Symlink)) {
            int mode = owned || body instanceof Body.Directory ? metadata.mode() : metadata.mode() & ~SETUID_AND_SETGID;
            attempt(path, "Its mode is not set", () -> node.setMode(mode));
        }
        attempt(path, "Its time is not set", () -> setModified(node, path, metadata.modified()));
    }

    private boolean setOwner(Node node, EntryPath path, Metadata metadata) {
        try {
            node.setOwner(metadata.user().number(), metadata.group().number());
            return true;
        } catch (FileException e) {
            if (!hasNoOwner(metadata)) {
                report.ownerNotSet(path);
                setGroupIfAllowed(node, metadata.group());
            }
            return false;
        }
    }

    private static void setGroupIfAllowed(Node node, Metadata.Owner group) {
        try {
            node.setOwner(Node.SAME_OWNER, group.number());
        } catch (FileException e) {
            // The notice about owners covers this.
        }
    }

    /** ACLs come last: they set the mode, which may forbid setting the others. */
    private void setXattrs(Node node, EntryPath path, List<Metadata.Xattr> xattrs) {
        xattrs.stream()
                .flatMap(xattr -> asLinuxKeepsIt(path, xattr).stream())
                .sorted(Comparator.comparing(xattr -> ACLS.contains(xattr.name())))
                .forEach(xattr -> attempt(
                        path,
                        "Its attribute " + Spelling.quote(xattr.name()) + " is not set",
                        () -> node.setXattr(xattr)));
    }

    private Optional<Metadata.Xattr> asLinuxKeepsIt(EntryPath path, Metadata.Xattr xattr) {
        if (!AclText.isText(xattr)) {
            return Optional.of(xattr);
        }
        Optional<Metadata.Xattr> acl = AclText.resolve(
                xattr,
                (account, name) -> (account == AclText.Account.USER ? Accounts.USERS : Accounts.GROUPS).number(name));
        if (acl.isEmpty()) {
            report.problem(
                    path,
                    "Its ACL %s is not set: it names an account that this host lacks, or is no POSIX ACL."
                            .formatted(Spelling.quote(xattr.value())));
        }
        return acl;
    }

    private static void removeAcls(Node node) throws FileException {
        for (ByteString acl : ACLS) {
            if (node.hasXattr(acl)) {
                node.removeXattr(acl);
            }
        }
    }

    private void setModified(Node node, EntryPath path, Instant time) throws FileException {
        node.setModified(time);
        if ((time.isBefore(Instant.EPOCH) || time.isAfter(LAST_SAFE_TIME))
                && node.status().modified().getEpochSecond() != time.getEpochSecond()) {
            report.notice(path, "The target's file system cannot hold its time, " + time + ".");
        }
    }

    /** No space is no reason to stop here: it is also the answer to an attribute that is too large for the file system. */
    private void attempt(EntryPath path, String outcome, Change change) {
        try {
            change.make();
        } catch (FileException e) {
            report.problem(path, outcome + ": " + e.getMessage() + ".");
        }
    }

    private interface Change {
        void make() throws FileException;
    }
}
