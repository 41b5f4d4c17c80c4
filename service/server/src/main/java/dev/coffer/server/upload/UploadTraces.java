package dev.coffer.server.upload;

import com.google.protobuf.ByteString;
import dev.coffer.progress.Progress;
import dev.coffer.records.Records;
import dev.coffer.repository.Repository;
import dev.coffer.tree.PathPatterns;
import java.time.InstantSource;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** What staged uploads keep of erased paths. */
@Component
public final class UploadTraces {
    private final Records records;
    private final InstantSource clock;

    UploadTraces(Repository repository, InstantSource clock) {
        this.records = repository.records();
        this.clock = clock;
    }

    /** Deletes the finished and expired ones that may keep any, and reports the unfinished ones as problems. */
    public void forget(Predicate<String> jobs, PathPatterns erased, Progress progress) {
        records.forEach(StagedUpload.TYPE, StagedUpload.LIST, stored -> {
            StagedUpload upload = stored.value();
            boolean open = upload.snapshot() == null;
            UploadOptions options = upload.options();
            boolean suspect = options.unpack() ? open && !erased.isEmpty() : options.mayBeNamed(erased);
            if (!suspect || !jobs.test(upload.job())) {
                return;
            }
            if (open && !clock.instant().isAfter(upload.expiresAt())) {
                progress.problem(
                        ByteString.EMPTY,
                        "The upload %s of job %s is unfinished.".formatted(stored.id(), upload.job()));
            } else {
                records.delete(StagedUpload.TYPE, stored.id());
            }
        });
    }
}
