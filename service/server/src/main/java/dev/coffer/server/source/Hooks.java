package dev.coffer.server.source;

import com.google.protobuf.ByteString;
import dev.coffer.records.Stored;
import dev.coffer.server.api.HooksJson;
import dev.coffer.server.http.Problem;
import dev.coffer.server.program.Child;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.snapshot.Snapshot;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The commands around a backup. */
final class Hooks {
    /** The job's own timeout may have passed already. */
    private static final Duration AFTER_TIMEOUT = Duration.ofMinutes(10);

    private final @Nullable Program before;
    private final @Nullable Program after;

    Hooks(HooksJson json, Commands commands) {
        before = json.getBefore() == null ? null : commands.onServer("hooks.before", json.getBefore());
        after = json.getAfter() == null ? null : commands.onServer("hooks.after", json.getAfter());
    }

    /** A failed {@code after} may have left a service stopped, so it fails the task. The snapshot stays. */
    void around(Run run, String job, Supplier<Stored<Snapshot>> backup) {
        run.progress().throwIfCancelled();
        Stored<Snapshot> snapshot;
        try {
            runBefore(run, job);
            snapshot = backup.get();
        } catch (RuntimeException | Error e) {
            Optional<String> also = runAfter(run, job, null);
            if (also.isEmpty() || run.progress().isCancelled()) {
                throw e;
            }
            String first =
                    e instanceof WorkFailure ? e.getMessage() : Problem.of(e).detail();
            throw new WorkFailure(first + "\n" + also.get(), e);
        }
        run.report(snapshot);
        runAfter(run, job, snapshot).ifPresent(failure -> {
            throw new WorkFailure("The snapshot " + snapshot.id() + " is whole, and was kept. " + failure);
        });
    }

    private void runBefore(Run run, String job) {
        if (before != null) {
            run.log("Running the hook before.");
            try {
                execute(before.with("COFFER_JOB", job), run);
            } catch (WorkFailure e) {
                throw new WorkFailure("The hook before failed. " + e.getMessage(), e);
            }
        }
    }

    /** Returns why it failed. */
    private Optional<String> runAfter(Run run, String job, @Nullable Stored<Snapshot> snapshot) {
        if (after == null) {
            return Optional.empty();
        }
        run.log("Running the hook after.");
        Program program = after.with("COFFER_JOB", job)
                .with("COFFER_RESULT", snapshot == null ? "failed" : "succeeded")
                .with("COFFER_SNAPSHOT", snapshot == null ? "" : snapshot.id().toString());
        Run cleanUp = run.forCleanUp();
        cleanUp.limitTo(AFTER_TIMEOUT);
        try {
            cleanUp.perform(own -> execute(program, own));
            return Optional.empty();
        } catch (WorkFailure e) {
            String failure = "The hook after failed. " + e.getMessage();
            // A task that was cancelled or timed out has no other place for it.
            run.progress().problem(ByteString.EMPTY, failure);
            return Optional.of(failure);
        }
    }

    private static void execute(Program program, Run run) {
        try (Child child = program.start(run)) {
            child.send("");
            child.logOutput();
            child.awaitSuccess();
        }
    }
}
