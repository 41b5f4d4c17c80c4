package dev.coffer.server.source;

import static java.util.Objects.requireNonNullElseGet;

import dev.coffer.backup.Backup;
import dev.coffer.dump.Expect;
import dev.coffer.repository.Repository;
import dev.coffer.server.job.Job;
import dev.coffer.server.program.Child;
import dev.coffer.server.program.Output;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.server.upload.Arrived;
import dev.coffer.server.upload.BodyReader;
import dev.coffer.server.upload.UploadOptions;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.TreeWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One backup, as its source sees it.
 *
 * @param readAll whether files that look unchanged are read too
 */
record Intake(Repository repository, Job job, Backup backup, Run run, boolean readAll) {
    /**
     * What waits for its commit.
     *
     * @param folder the one on the server that it was read from
     */
    record Pulled(
            TreeWriter.Top top,
            Snapshot.@Nullable StreamInfo stream,
            List<String> evidence,
            @Nullable String folder) {}

    /** Stores a dump as one file, named for the job. */
    Pulled dump(Program program, String input, Expect expect, String suffix) {
        return outputOf(
                program, input, new UploadOptions(named(suffix), new Labels(Map.of()), expect, false, false, false));
    }

    Pulled outputOf(Program program, String input, UploadOptions options) {
        run.log("Running " + program + ".");
        try (Child child = program.startForOutput(run)) {
            child.send(input);
            return read(child.output(), child::awaitSuccess, options);
        }
    }

    /** @param awaitSuccess throws if the producer has failed */
    Pulled read(InputStream produced, Runnable awaitSuccess, UploadOptions options) {
        try (Output output = new Output(produced, awaitSuccess, run.progress())) {
            Arrived arrived = new BodyReader(options, backup, repository.scratch())
                    .read(output)
                    .withEvidence(List.of("exit"));
            output.drain();
            arrived.hints().forEach(run::log);
            run.progress().count("files", arrived.top().directory().totals().files());
            return new Pulled(arrived.top(), arrived.stream(), arrived.evidence(), null);
        } catch (IOException e) {
            throw new WorkFailure("The source's output could not be read. " + e.getMessage(), e);
        }
    }

    /** For output of which only the job's settings say what it should be. */
    UploadOptions options(@Nullable EntryName name, boolean allowEmpty, boolean unpack) {
        return new UploadOptions(
                requireNonNullElseGet(name, () -> named("")),
                new Labels(Map.of()),
                UploadOptions.expectOf(job.settings().expect()),
                false,
                allowEmpty,
                unpack);
    }

    EntryName named(String suffix) {
        return EntryName.of(job.name() + suffix);
    }
}
