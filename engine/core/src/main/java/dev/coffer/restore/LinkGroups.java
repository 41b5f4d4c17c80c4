package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import java.util.List;
import java.util.Optional;

/** Restores the entries of hard-link groups: the first as itself, the others as links to it. For one thread. */
final class LinkGroups implements AutoCloseable {
    private final Folder top;
    private final Reading reading;
    private final EntryWriter writer;
    private final RestoreReport report;
    private final SpillMap firstPaths;

    LinkGroups(Folder top, Reading reading, EntryWriter writer, Scratch scratch, RestoreReport report) {
        this.top = top;
        this.reading = reading;
        this.writer = writer;
        this.report = report;
        this.firstPaths = scratch.newMap();
    }

    /** Notes an entry that is in the target, for later ones to link to. */
    void add(Located located) {
        firstPaths.put(
                located.entry().metadata().hardLinkGroup(), located.path().bytes());
    }

    /** Where no link can be made, the entry gets a copy of its own. */
    void putLater(TargetFolder target, RestoreStep.Put put) {
        Located located = put.located();
        Optional<ByteString> first = firstPaths.get(located.entry().metadata().hardLinkGroup());
        if (first.isPresent()) {
            try {
                link(target, put, top, EntryPath.parse(first.get()).names());
                return;
            } catch (FileException e) {
                report.notice(
                        located.path(),
                        "It could not be linked to %s: %s.".formatted(Spelling.quote(first.get()), e.getMessage()));
            }
        }
        RestoreStep.Put copy = new RestoreStep.Put(located, put.occupant(), false);
        try (StepsWithData steps =
                new StepsWithData(reading, List.<RestoreStep>of(copy).iterator())) {
            if (writer.write(target, (RestoreStep.Put) steps.next().planned(), steps)) {
                add(located);
            }
        }
    }

    @Override
    public void close() {
        firstPaths.close();
    }

    private void link(TargetFolder target, RestoreStep.Put put, Folder from, List<EntryName> names)
            throws FileException {
        if (names.size() == 1) {
            writer.link(target, put, from, names.getFirst());
            return;
        }
        try (Folder next = from.openFolder(names.getFirst())) {
            link(target, put, next, names.subList(1, names.size()));
        }
    }
}
