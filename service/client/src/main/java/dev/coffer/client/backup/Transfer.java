package dev.coffer.client.backup;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.client.api.Request;
import dev.coffer.client.api.Server;
import dev.coffer.progress.Progress;
import dev.coffer.snapshot.Labels;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryCodec;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.PathPatterns;
import dev.coffer.tree.TreeWriter;
import dev.coffer.wire.Parcel;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.ArrayUtils;
import tools.jackson.databind.JsonNode;

/** A backup that the server holds open. Safe for many threads. */
final class Transfer implements AutoCloseable {
    private static final int HEARTBEAT_SECONDS = 60;

    private final Server server;
    private final String job;
    private final JsonNode json;
    private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());

    Transfer(Server server, String job) {
        this.server = server;
        this.job = job;
        this.json = server.post("jobs", job, "transfers").send();
        // A scan of unchanged files sends nothing for as long as it takes.
        var unused = heart.scheduleWithFixedDelay(
                () -> Farewell.attempt(request("POST", "missing").parcels(List.of())),
                HEARTBEAT_SECONDS,
                HEARTBEAT_SECONDS,
                TimeUnit.SECONDS);
    }

    long[] gear() {
        LongBuffer numbers = ByteBuffer.wrap(
                        Base64.getDecoder().decode(json.path("gear").asString()))
                .asLongBuffer();
        long[] gear = new long[numbers.remaining()];
        numbers.get(gear);
        return gear;
    }

    String cacheKey() {
        return json.path("cacheKey").asString();
    }

    PathPatterns erased() {
        return new PathPatterns(
                json.path("excluded").valueStream().map(JsonNode::asString).toList());
    }

    List<ChunkId> findMissing(ChunkKind kind, Collection<ChunkId> names) {
        return idsIn(request("POST", "missing")
                .parcels(names.stream().map(name -> Parcel.naming(kind, name)).toList()));
    }

    /** Compresses them now. Getting the result sends them, and gives the data that pages among them name in vain. */
    Supplier<List<ChunkId>> prepare(List<Parcel> chunks) {
        if (chunks.isEmpty()) {
            return List::of;
        }
        Request request = request("POST", "chunks").parcels(chunks);
        return () -> idsIn(request);
    }

    JsonNode commit(TreeWriter.Top top, Labels labels, String sourcePath, Progress scan) {
        return request("POST", "commit")
                .json(Map.of(
                        "top", EntryCodec.encode(new Entry(EntryName.of("top"), top.metadata(), top.directory())),
                        "labels", labels,
                        "sourcePath", sourcePath,
                        "leftOut", scan.problems().shortened(),
                        "notices", scan.notices().shortened()))
                .send();
    }

    void giveUp(RuntimeException failure) {
        Farewell.giveUp(request("DELETE"), failure);
    }

    @Override
    public void close() {
        heart.shutdownNow();
    }

    private Request request(String method, String... step) {
        return server.request(
                method,
                ArrayUtils.addAll(
                        new String[] {"jobs", job, "transfers", json.path("id").asString()}, step));
    }

    private static List<ChunkId> idsIn(Request request) {
        return request.sendForParcels().stream().map(Parcel::id).toList();
    }
}
