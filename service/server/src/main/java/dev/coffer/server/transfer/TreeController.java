package dev.coffer.server.transfer;

import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.encoding.Json;
import dev.coffer.error.CofferException;
import dev.coffer.error.ConflictException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.exchange.TreeOutlet;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.scratch.Lookahead;
import dev.coffer.server.api.TreeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Admission;
import dev.coffer.server.http.Problem;
import dev.coffer.server.http.Query;
import dev.coffer.server.http.Remark;
import dev.coffer.server.http.RequestStream;
import dev.coffer.server.http.ResponseStream;
import dev.coffer.server.job.SnapshotFilter;
import dev.coffer.server.job.SnapshotFinder;
import dev.coffer.server.job.SnapshotView;
import dev.coffer.server.monitoring.TransferMetrics;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.wire.Parcel;
import dev.coffer.wire.Parcels;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;

@RestController
@RequestMapping("/api/v1/jobs/{job}/snapshots/{id}")
class TreeController {
    private final Repository repository;
    private final SnapshotFinder finder;
    private final TransferMetrics metrics;
    private final Admission admission = new Admission("downloads");

    TreeController(Repository repository, SnapshotFinder finder, TransferMetrics metrics) {
        this.repository = repository;
        this.finder = finder;
        this.metrics = metrics;
    }

    @GetMapping("/tree")
    TreeJson tree(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            @Accepts({"at", "label"}) Query query) {
        Stored<Snapshot> snapshot = finder.toRead(caller, Scope.READ, job, id, SnapshotFilter.of(query));
        try (ChunkReader reader = repository.newReader()) {
            return new TreeJson()
                    .snapshot(SnapshotView.toJson(snapshot, caller))
                    .root(new TreeOutlet(repository, reader, snapshot)
                            .rootTicket()
                            .toString());
        }
    }

    @PostMapping("/chunks")
    void chunks(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            @Accepts("root") Query query,
            ServerWebExchange exchange) {
        Stored<Snapshot> snapshot = finder.toRead(caller, Scope.READ, job, id, SnapshotFilter.NONE);
        Remark.add(exchange, job, "Snapshot " + snapshot.id());
        admission.enter();
        try (ChunkReader reader = repository.newReader()) {
            TreeOutlet outlet = new TreeOutlet(repository, reader, snapshot);
            if (!query.text("root").equals(Optional.of(outlet.rootTicket().toString()))) {
                throw new ConflictException(
                        "`root` is not that of this snapshot, which an erase may have changed. Begin again.");
            }
            List<Parcel> wanted = wantedBy(exchange.getRequest());
            if (wanted.size() == 1 && wanted.getFirst().kind() == ChunkKind.PAGE) {
                send(outlet.pagesFrom(wanted.getFirst().id()), exchange.getResponse());
            } else if (wanted.stream().allMatch(parcel -> parcel.kind() == ChunkKind.DATA)) {
                try (ReadAhead<ChunkRef> data =
                        outlet.data(wanted.stream().map(Parcel::id).toList())) {
                    send(
                            Stream.generate(() -> Parcel.of(
                                            ChunkKind.DATA, data.next().chunk()))
                                    .limit(wanted.size())
                                    .iterator(),
                            exchange.getResponse());
                }
            } else {
                throw new InvalidInputException("Ask for one page, or for data alone.");
            }
        } finally {
            admission.leave();
        }
    }

    private static List<Parcel> wantedBy(ServerHttpRequest request) {
        List<Parcel> wanted = new ArrayList<>();
        try (RequestStream body = new RequestStream(request)) {
            Parcels.read(body, parcel -> wanted.add(Parcel.naming(parcel.kind(), parcel.id())));
        }
        return wanted;
    }

    /** A failure becomes the last parcel. A cut connection would look like a fault of the network, and be tried again. */
    private void send(Iterator<Parcel> parcels, ServerHttpResponse response) {
        response.getHeaders().setContentType(MediaType.valueOf(Parcels.MEDIA_TYPE));
        ResponseStream.send(
                response,
                metrics::sent,
                out -> Parcels.write(
                        new Lookahead<>() {
                            private boolean failed;

                            @Override
                            protected @Nullable Parcel find() {
                                try {
                                    return !failed && parcels.hasNext() ? parcels.next() : null;
                                } catch (CofferException e) {
                                    failed = true;
                                    return Parcel.ofProblem(
                                            Json.encode(Problem.of(e).toJson()));
                                }
                            }
                        },
                        out));
    }
}
