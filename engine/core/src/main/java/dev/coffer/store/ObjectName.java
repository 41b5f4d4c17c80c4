package dev.coffer.store;

import dev.coffer.encoding.RandomId;
import java.util.Optional;

/** Where an object lies in any store. */
public record ObjectName(ObjectKind kind, RandomId id) {
    public static final ObjectName DESCRIPTOR = new ObjectName(ObjectKind.DESCRIPTOR, new RandomId(0, 0));

    public static ObjectName pack(RandomId id) {
        return new ObjectName(ObjectKind.PACK, id);
    }

    /** Empty for a path that is not an object's, such as one that a file manager left. */
    public static Optional<ObjectName> parse(ObjectKind kind, String path) {
        if (kind.single()) {
            return Optional.of(new ObjectName(kind, DESCRIPTOR.id))
                    .filter(name -> name.path().equals(path));
        }
        return RandomId.parse(path.substring(path.lastIndexOf('/') + 1))
                .map(id -> new ObjectName(kind, id))
                .filter(name -> name.path().equals(path));
    }

    /** The name of this object's parity or copy. */
    public ObjectName spare() {
        return new ObjectName(kind.spare(), id);
    }

    public String path() {
        if (kind.single()) {
            return kind.folder();
        }
        String hex = id.toString();
        return kind.folder() + "/" + (kind.numerous() ? hex.substring(0, 2) + "/" : "") + hex;
    }

    @Override
    public String toString() {
        return path();
    }
}
