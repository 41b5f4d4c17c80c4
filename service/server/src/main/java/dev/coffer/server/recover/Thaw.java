package dev.coffer.server.recover;

import dev.coffer.cold.ThawState;
import dev.coffer.repository.ChunkReader;
import dev.coffer.restore.Thawing;
import dev.coffer.tree.SafeText;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "thaw",
        description = "Ask for a snapshot's data to be thawed from cold storage. Repeat it until it exits with 0.")
final class Thaw extends SnapshotCommand {
    static final String DRY_RUN = "Only tell the state, and ask for nothing.";

    @Option(names = "--path", paramLabel = "PATH", description = "Only this file or folder. May be repeated.")
    List<String> paths = new ArrayList<>();

    @Option(names = "--dry-run", description = DRY_RUN)
    boolean dryRun;

    @Override
    boolean run(Session session, ChunkReader reader, Tree tree) {
        Selection selection = new Selection(paths.stream().map(SafeText::toPath).toList());
        return tell(session, Thawing.run(session.repository, reader, tree, selection, !dryRun, session.progress));
    }

    static boolean tell(Session session, ThawState state) {
        session.print("%s They take %d bytes.".formatted(state.describe(), state.bytes()));
        Recover.say(state.advice());
        return state.isReady();
    }
}
