package dev.coffer.server.recover;

import dev.coffer.encoding.RandomId;
import dev.coffer.records.Listing;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.SafeText;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "snapshots", description = "List a job's snapshots, newest first.")
final class ListSnapshots extends StoreCommand {
    private static final String ROW = "%-32s  %-20s  %14s  %9s  %s";
    private static final int PAGE_ITEMS = 256;

    @Parameters(paramLabel = "JOB", description = "The job's name.")
    String job = "";

    @Option(names = "--trash", description = "List those in the trash instead.")
    boolean trash;

    @Override
    boolean run(Session session) {
        RandomId id = session.job(job).id();
        session.print(ROW.formatted("ID", "TIME", "BYTES", "FILES", "STREAM"));
        String cursor = null;
        do {
            Listing<Stored<Snapshot>> page = session.snapshots.list(id, trash, snapshot -> true, cursor, PAGE_ITEMS);
            for (Stored<Snapshot> stored : page.items()) {
                Snapshot snapshot = stored.value();
                Snapshot.StreamInfo stream = snapshot.stream();
                session.print(ROW.formatted(
                        stored.id(),
                        snapshot.time().truncatedTo(ChronoUnit.SECONDS),
                        snapshot.size(),
                        snapshot.files(),
                        stream == null ? "-" : SafeText.of(stream.name().bytes())));
            }
            cursor = page.next();
        } while (cursor != null);
        return session.sawEveryRecord();
    }
}
