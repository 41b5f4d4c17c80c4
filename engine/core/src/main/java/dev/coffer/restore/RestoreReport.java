package dev.coffer.restore;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.NoSpaceException;
import dev.coffer.files.FileException;
import dev.coffer.progress.Progress;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Totals;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The counters and notes of a restore to a folder. Safe for many threads. */
final class RestoreReport {
    private static final String FILES = "files";
    private static final String DIRECTORIES = "directories";
    private static final String BYTES = "bytes";
    private static final String CREATED = "created";
    private static final String REPLACED = "replaced";
    private static final String SKIPPED = "skipped";

    private final Progress progress;
    private final AtomicBoolean toldOfOwners = new AtomicBoolean();

    RestoreReport(Progress progress) {
        this.progress = progress;
        List.of(FILES, DIRECTORIES, BYTES, CREATED, REPLACED, SKIPPED).forEach(name -> progress.count(name, 0));
    }

    void throwIfCancelled() {
        progress.throwIfCancelled();
    }

    void entered(RestoreStep.Enter step) {
        if (!step.folder().path().equals(EntryPath.ROOT)) {
            progress.count(DIRECTORIES, 1);
        }
    }

    void put(RestoreStep.Put step) {
        count(Totals.of(step.located().entry()), step.occupant() == RestoreStep.Occupant.NONE ? CREATED : REPLACED);
    }

    void skipped(Totals totals) {
        count(totals, SKIPPED);
    }

    void notice(EntryPath path, String message) {
        progress.notice(path.bytes(), message);
    }

    void ownerNotSet(EntryPath path) {
        if (!toldOfOwners.getAndSet(true)) {
            notice(
                    path,
                    "Coffer may not give this to its owner, and perhaps more. Such files belong to the user who runs it, and lose setuid and setgid.");
        }
    }

    void lostWhole(EntryPath path) {
        problem(path, "Lost: everything.");
    }

    void lostEntries(EntryPath folder, @Nullable EntryName first, @Nullable EntryName end) {
        problem(folder, "Lost: its " + LossList.describeEntries(first, end) + ".");
    }

    void lostRange(EntryPath file, String range) {
        problem(file, "Lost, and written as zeros: bytes " + range + ".");
    }

    void problem(EntryPath path, String message) {
        progress.problem(path.bytes(), message);
    }

    /**
     * Reports an action such as "Not restored".
     *
     * @throws NoSpaceException if the disk is full, since all the rest would fail too
     */
    void failed(EntryPath path, String outcome, FileException failure) {
        if (failure.is(FileException.Kind.FULL)) {
            throw new NoSpaceException(
                    "The target's disk is full at %s. Free some space and restore again."
                            .formatted(Spelling.quote(path.bytes())),
                    failure);
        }
        problem(path, outcome + ": " + failure.getMessage() + ".");
    }

    private void count(Totals totals, String outcome) {
        progress.count(FILES, totals.files());
        progress.count(DIRECTORIES, totals.directories());
        progress.count(BYTES, totals.bytes());
        progress.count(outcome, totals.files());
    }
}
