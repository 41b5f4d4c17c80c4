package dev.coffer.server.recover;

import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Tree;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads one snapshot. */
abstract class SnapshotCommand extends StoreCommand {
    private static final String LATEST = "latest";

    @Parameters(index = "0", paramLabel = "JOB", description = "The job's name.")
    String job = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "SNAPSHOT", description = "Its id, or latest (the default).")
    String snapshot = LATEST;

    @Option(names = "--trash", description = "Take latest from the trash. An id is found there anyway.")
    boolean trash;

    abstract boolean run(Session session, ChunkReader reader, Tree tree) throws IOException;

    @Override
    final boolean run(Session session) throws IOException {
        Snapshot found = find(session, session.job(job).id())
                .orElseThrow(() -> new NotFoundException(
                        "The job %s has no snapshot %s. `coffer recover snapshots` lists them, and with --trash the deleted ones."
                                .formatted(job, Spelling.quote(snapshot))))
                .value();
        found.origin().partialWarning().ifPresent(Recover::say);
        boolean certain = !snapshot.equals(LATEST) || session.sawEveryRecord();
        try (ChunkReader reader = session.newReader()) {
            return run(session, reader, new Tree(reader, found.root())) && certain;
        }
    }

    private Optional<Stored<Snapshot>> find(Session session, RandomId jobId) {
        return snapshot.equals(LATEST)
                ? session.snapshots.list(jobId, trash, any -> true, null, 1).items().stream()
                        .findFirst()
                : RandomId.parse(snapshot.strip().toLowerCase(Locale.ROOT))
                        .flatMap(id -> session.snapshots.find(jobId, id));
    }
}
