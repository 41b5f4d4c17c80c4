package dev.coffer.server.upload;

import com.google.protobuf.ByteString;
import dev.coffer.backup.Backup;
import dev.coffer.backup.StreamIntake;
import dev.coffer.dump.Expect;
import dev.coffer.encoding.Spelling;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.ExpectJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Admission;
import dev.coffer.server.http.Problem;
import dev.coffer.server.http.Query;
import dev.coffer.server.http.Refusal;
import dev.coffer.server.http.RequestStream;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.monitoring.TransferMetrics;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.EntryName;
import java.io.InputStream;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/jobs/{job}/snapshots")
class UploadController {
    private static final Logger LOG = LoggerFactory.getLogger(UploadController.class);

    private final Repository repository;
    private final Jobs jobs;
    private final Snapshots snapshots;
    private final TransferMetrics metrics;
    private final InstantSource clock;
    private final Admission admission = new Admission("uploads");
    private final IdempotencyKeys keys = new IdempotencyKeys();

    UploadController(
            Repository repository, Jobs jobs, Snapshots snapshots, TransferMetrics metrics, InstantSource clock) {
        this.repository = repository;
        this.jobs = jobs;
        this.snapshots = snapshots;
        this.metrics = metrics;
        this.clock = clock;
    }

    @RequestMapping(method = {RequestMethod.POST, RequestMethod.PUT})
    ResponseEntity<?> upload(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @Accepts({"name", "label", "expect", "decompress", "allowEmpty"}) Query query,
            ServerHttpRequest request) {
        return answer(caller, job, ByteString.copyFromUtf8(job), query, request);
    }

    @PutMapping("/{id}")
    ResponseEntity<?> uploadNamedFile(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @Accepts({"name", "label", "expect", "decompress", "allowEmpty"}) Query query,
            ServerHttpRequest request) {
        String lastSegment = request.getPath().elements().getLast().value();
        return answer(caller, job, Query.percentDecode(lastSegment.replace("+", "%2B")), query, request);
    }

    private ResponseEntity<?> answer(
            Caller caller, String job, ByteString defaultName, Query query, ServerHttpRequest request) {
        try (RequestStream body = new RequestStream(request)) {
            Stored<Job> target = jobs.toAppendTo(caller, job);
            StreamUpload upload = parse(caller, target.value(), defaultName, query, request.getHeaders());
            Receipt receipt = receive(target, upload, metrics.counting(body));
            Snapshot snapshot = receipt.snapshot().value();
            metrics.uploadSucceeded(receipt.replayed() ? 0 : snapshot.addedBytes());
            LOG.info(
                    "Job {} has snapshot {}: {} bytes, of which the store grew by {}.",
                    job,
                    receipt.snapshot().id(),
                    snapshot.size(),
                    snapshot.addedBytes());
            return receipt.toResponse(caller);
        } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            metrics.uploadEndedWith(problem);
            LOG.warn("An upload to job {} failed. {}", Spelling.quote(job), problem.detail());
            // `curl --retry` sends what is left of a pipe after any other 5xx, and takes that for a success.
            return (problem.status().is5xxServerError()
                            ? new Problem(HttpStatus.INSUFFICIENT_STORAGE, problem.code(), problem.detail())
                            : problem)
                    .toResponse();
        }
    }

    /** Changes nothing and reads no body, so a refusal here comes before the client has sent any. */
    private StreamUpload parse(Caller caller, Job job, ByteString defaultName, Query query, HttpHeaders headers) {
        if (String.valueOf(headers.getFirst(HttpHeaders.CONTENT_TYPE))
                .startsWith(MediaType.MULTIPART_FORM_DATA_VALUE)) {
            throw new Refusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "unsupported-type",
                    "Forms are not taken. Send the file with curl's -T, not -F.");
        }
        ExpectJson expect =
                query.oneOf("expect", ExpectJson.values()).orElse(job.settings().expect());
        return new StreamUpload(
                new EntryName(query.spelled("name").orElse(defaultName)),
                new StreamIntake(
                        expect == ExpectJson.MARIADB ? Expect.MYSQL : Expect.valueOf(expect.name()),
                        query.flag("decompress"),
                        query.flag("allowEmpty")),
                Transport.of(headers),
                new Origin(caller.name(), Labels.parse(query.texts("label")), List.of(), IdempotencyKeys.of(headers)));
    }

    private Receipt receive(Stored<Job> job, StreamUpload upload, InputStream body) {
        String key = upload.origin().idempotencyKey();
        admission.enter();
        try {
            return key == null
                    ? store(job, upload, body, Optional.empty())
                    : keys.whileHolding(
                            job.id(), key, () -> store(job, upload, body, snapshots.sentWithKey(job.id(), key)));
        } finally {
            admission.leave();
        }
    }

    /** A repeated upload is stored like any other, short of the record: that mends the first if it is damaged. */
    private Receipt store(Stored<Job> job, StreamUpload upload, InputStream body, Optional<Stored<Snapshot>> earlier) {
        try (Backup backup = new Backup(
                repository,
                new Snapshot.JobRef(job.id(), job.value().name()),
                job.value().settings().deltas(),
                clock)) {
            StreamUpload.Arrived arrived = upload.receive(body, backup);
            if (earlier.isEmpty()) {
                jobs.saveIfNew(job);
                return new Receipt(
                        backup.commitStream(arrived.stream(), arrived.content(), arrived.origin()),
                        arrived.hints(),
                        false);
            }
            Snapshot.StreamInfo stored = earlier.get().value().stream();
            if (stored == null || !stored.sha256().equals(arrived.stream().sha256())) {
                throw new Refusal(
                        HttpStatus.UNPROCESSABLE_CONTENT,
                        "key-reused",
                        "This Idempotency-Key was used for other content, so no snapshot was made. Send this with a new key.");
            }
            backup.writer().finish();
            return new Receipt(earlier.get(), arrived.hints(), true);
        }
    }
}
