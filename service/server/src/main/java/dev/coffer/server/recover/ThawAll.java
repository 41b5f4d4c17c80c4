package dev.coffer.server.recover;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "thaw-all",
        description = "Ask for every pack to be thawed, as copying or verifying the whole store needs.")
final class ThawAll extends StoreCommand {
    @Option(names = "--dry-run", description = Thaw.DRY_RUN)
    boolean dryRun;

    @Override
    boolean run(Session session) {
        return Thaw.tell(session, session.repository.thawAll(!dryRun, session.progress));
    }
}
