package dev.coffer.server.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.chunk.ChunkKind;
import dev.coffer.encoding.RandomId;
import dev.coffer.exchange.TreeIntake;
import dev.coffer.progress.Progress;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NotesJson;
import dev.coffer.server.api.SnapshotJson;
import dev.coffer.server.api.TransferCommitJson;
import dev.coffer.server.api.TransferJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Admission;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.http.Query;
import dev.coffer.server.http.RequestStream;
import dev.coffer.server.job.Backups;
import dev.coffer.server.job.Failures;
import dev.coffer.server.job.SnapshotView;
import dev.coffer.server.monitoring.TransferMetrics;
import dev.coffer.server.peers.Forwarding;
import dev.coffer.server.peers.Peers;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Origin;
import dev.coffer.wire.Parcel;
import dev.coffer.wire.Parcels;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/jobs/{job}/transfers")
class TransferController {
    private static final int MAX_SOURCE_CHARS = 4500;

    private final Peers peers;
    private final Forwarding forwarding;
    private final Repository repository;
    private final Transfers transfers;
    private final TransferMetrics metrics;
    private final Admission admission = new Admission("batches");

    private interface Handler {
        void handle(TreeIntake intake, Parcel parcel, Consumer<Parcel> reply);
    }

    TransferController(
            Repository repository, Transfers transfers, TransferMetrics metrics, Forwarding forwarding, Peers peers) {
        this.peers = peers;
        this.forwarding = forwarding;
        this.repository = repository;
        this.transfers = transfers;
        this.metrics = metrics;
    }

    @PostMapping
    ResponseEntity<TransferJson> begin(@AuthenticationPrincipal Caller caller, @PathVariable String job) {
        Backups.Running running = transfers.begin(caller, job).running;
        long[] table = repository.gearTable();
        ByteBuffer gear = ByteBuffer.allocate(table.length * Long.BYTES);
        gear.asLongBuffer().put(table);
        return ResponseEntity.status(HttpStatus.CREATED)
                .body(new TransferJson()
                        .id(running.id().toString())
                        .gear(Base64.getEncoder().encodeToString(gear.array()))
                        .cacheKey(HexFormat.of()
                                .formatHex(repository
                                        .hashFor("coffer client caches")
                                        .of(running.job().id().bytes())))
                        .excluded(running.backup().excluded().given()));
    }

    @PostMapping("/{id}/missing")
    ResponseEntity<?> missing(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            ServerHttpRequest request) {
        return onItsNode(
                caller,
                job,
                id,
                request,
                () -> answer(transfers.get(caller, job, id), request, (intake, parcel, reply) -> {
                    if (!intake.has(parcel.kind(), parcel.id())) {
                        reply.accept(Parcel.naming(parcel.kind(), parcel.id()));
                    }
                }));
    }

    @PostMapping("/{id}/chunks")
    ResponseEntity<?> put(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            ServerHttpRequest request) {
        return onItsNode(caller, job, id, request, () -> {
            Transfer transfer = transfers.get(caller, job, id);
            ResponseEntity<byte[]> lacking = answer(
                    transfer,
                    request,
                    (intake, parcel, reply) ->
                            intake.put(parcel, name -> reply.accept(Parcel.naming(ChunkKind.DATA, name))));
            return transfers.step(transfer, intake -> {
                intake.endBatch();
                return lacking;
            });
        });
    }

    @PostMapping("/{id}/commit")
    ResponseEntity<?> commit(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            ServerHttpRequest request) {
        return onItsNode(caller, job, id, request, () -> commitHere(caller, job, id, request));
    }

    private ResponseEntity<SnapshotJson> commitHere(Caller caller, String job, String id, ServerHttpRequest request) {
        TransferCommitJson json = JsonBody.read(request, TransferCommitJson.class);
        Origin origin = new Origin(
                caller.name(),
                new Labels(requireNonNullElse(json.getLabels(), Map.of())),
                List.of("commit"),
                null,
                StringUtils.abbreviateMiddle(json.getSourcePath(), "…", MAX_SOURCE_CHARS),
                notesOf(json.getLeftOut()),
                notesOf(json.getNotices()));
        return ResponseEntity.status(HttpStatus.CREATED)
                .body(SnapshotView.toJson(
                        transfers.commit(caller, job, id, JsonBody.required("top", json.getTop()), origin), caller));
    }

    @DeleteMapping("/{id}")
    ResponseEntity<?> giveUp(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            @Accepts("failure") Query query,
            ServerHttpRequest request) {
        return onItsNode(caller, job, id, request, () -> {
            transfers.giveUp(
                    transfers.get(caller, job, id), query.text("failure").map(Failures::asReported));
            return ResponseEntity.noContent().build();
        });
    }

    /** A transfer lives in the memory of the node that began it. */
    private ResponseEntity<?> onItsNode(
            Caller caller, String job, String id, ServerHttpRequest request, Supplier<ResponseEntity<?>> step) {
        caller.require(Scope.APPEND, job);
        // A client that is told that its transfer is unknown begins anew.
        peers.requireMember();
        return forwarding.toNode(
                roster -> RandomId.parse(id)
                        .flatMap(transfer -> roster.members().stream()
                                .filter(node -> Backups.isOn(node, transfer))
                                .findAny()),
                request,
                step);
    }

    private ResponseEntity<byte[]> answer(Transfer transfer, ServerHttpRequest request, Handler handler) {
        Set<Parcel> reply = new LinkedHashSet<>();
        admission.enter();
        try (RequestStream body = new RequestStream(request)) {
            Parcels.read(
                    metrics.counting(body),
                    parcel -> transfers.step(transfer, intake -> {
                        handler.handle(intake, parcel, answer -> {
                            if (reply.size() < Parcels.MAX_COUNT) {
                                reply.add(answer);
                            }
                        });
                        return true;
                    }));
        } finally {
            admission.leave();
        }
        return ResponseEntity.ok()
                .contentType(MediaType.valueOf(Parcels.MEDIA_TYPE))
                .body(Parcels.encode(reply));
    }

    private static Progress.@Nullable Notes notesOf(@Nullable NotesJson json) {
        if (json == null || JsonBody.required("count", json.getCount()) <= 0) {
            return null;
        }
        return new Progress.Notes(
                        json.getCount(),
                        JsonBody.required("first", json.getFirst()).stream()
                                .map(note -> new Progress.Note(
                                        JsonBody.required("path", note.getPath()),
                                        JsonBody.required("message", note.getMessage())))
                                .toList())
                .shortened();
    }
}
