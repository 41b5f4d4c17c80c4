package dev.coffer.files;

import dev.coffer.tree.EntryPath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The forbidden places as inodes, so that they are known under any name, through a bind mount too. */
public final class Fence {
    private final Set<Status.Identity> places = new HashSet<>();
    private final Set<Status.Identity> linksOnTheWay = new HashSet<>();

    Fence(Host host, List<EntryPath> forbidden) {
        for (EntryPath path : forbidden) {
            host.resolve(path).flatMap(host::statusAt).ifPresent(place -> places.add(place.identity()));
            for (int count = 1; count <= path.names().size(); count++) {
                host.statusAt(path.prefix(count))
                        .filter(status -> status.type() == Status.Type.SYMLINK)
                        .ifPresent(link -> linksOnTheWay.add(link.identity()));
            }
        }
    }

    public boolean forbidsReading(Status status) {
        return places.contains(status.identity());
    }

    /** Replacing a link that leads to a forbidden place would put something else there. */
    public boolean forbidsWriting(Status status) {
        return forbidsReading(status) || linksOnTheWay.contains(status.identity());
    }
}
