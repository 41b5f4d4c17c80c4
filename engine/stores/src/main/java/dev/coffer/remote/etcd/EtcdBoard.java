package dev.coffer.remote.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.concurrent.Background;
import dev.coffer.coordination.Board;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.kv.TxnResponse;
import io.etcd.jetcd.op.Cmp;
import io.etcd.jetcd.op.CmpTarget;
import io.etcd.jetcd.op.Op;
import io.etcd.jetcd.options.DeleteOption;
import io.etcd.jetcd.options.GetOption;
import io.etcd.jetcd.options.PutOption;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A cluster's board, through the jetcd client. Safe for many threads. */
public final class EtcdBoard implements Board, AutoCloseable {
    private static final int RENEWALS_IN_A_LEASE = 5;

    private final Connection etcd;
    /** A platform thread, so that busy backups cannot keep it from its turn. */
    private final ScheduledExecutorService renewing = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("etcd-leases").daemon().factory());

    public EtcdBoard(EtcdAccess access) {
        this.etcd = new Connection(access);
    }

    @Override
    public Lease lease(Duration time) {
        long id = etcd.call(client -> client.getLeaseClient().grant(time.toSeconds()))
                .getID();
        long pause = time.toMillis() / RENEWALS_IN_A_LEASE;
        // A renewal that fails needs no answer: the next transaction finds out whether the lease has lasted.
        Future<?> renewals = renewing.scheduleWithFixedDelay(
                () -> {
                    var unused = etcd.send(client -> client.getLeaseClient().keepAliveOnce(id));
                },
                pause,
                pause,
                TimeUnit.MILLISECONDS);
        return new Lease() {
            @Override
            public long id() {
                return id;
            }

            @Override
            public void revoke() {
                abandon();
                Background.awaitEnd(etcd.send(client -> client.getLeaseClient().revoke(id)));
            }

            @Override
            public void abandon() {
                renewals.cancel(false);
            }
        };
    }

    @Override
    public Reply run(String folder, List<Condition> conditions, List<Step> steps) {
        TxnResponse response = etcd.call(client -> client.getKVClient()
                .txn()
                .If(conditions.stream()
                        .map(condition -> toCmp(folder, condition))
                        .toArray(Cmp[]::new))
                .Then(steps.stream().map(step -> toOp(folder, step)).toArray(Op[]::new))
                .Else(conditions.stream()
                        .map(condition -> toOp(folder, new Read(Range.of(condition.key()))))
                        .toArray(Op[]::new))
                .commit());
        NavigableMap<String, String> values = new TreeMap<>();
        response.getGetResponses().stream()
                .flatMap(read -> read.getKvs().stream())
                .forEach(found -> values.put(
                        found.getKey().toString(UTF_8).substring(folder.length()),
                        found.getValue().toString(UTF_8)));
        return new Reply(response.isSucceeded(), response.getHeader().getRevision(), values);
    }

    @Override
    public void watch(String folder, String key, Runnable listener) {
        etcd.watch(bytes(folder + key), listener);
    }

    @Override
    public void close() {
        renewing.shutdownNow();
        etcd.close();
    }

    private static Cmp toCmp(String folder, Condition condition) {
        ByteSequence key = bytes(folder + condition.key());
        return condition.value() != null
                ? new Cmp(key, Cmp.Op.EQUAL, CmpTarget.value(bytes(condition.value())))
                : new Cmp(key, condition.present() ? Cmp.Op.GREATER : Cmp.Op.EQUAL, CmpTarget.version(0));
    }

    private static Op toOp(String folder, Step step) {
        return switch (step) {
            case Put put ->
                Op.put(
                        bytes(folder + put.key()),
                        bytes(put.value()),
                        put.lease() == null
                                ? PutOption.DEFAULT
                                : PutOption.builder()
                                        .withLeaseId(put.lease().id())
                                        .build());
            case Delete(Range keys) ->
                Op.delete(
                        bytes(folder + keys.from()),
                        DeleteOption.builder()
                                .withRange(bytes(folder + keys.to()))
                                .build());
            case Read(Range keys) ->
                Op.get(
                        bytes(folder + keys.from()),
                        GetOption.builder().withRange(bytes(folder + keys.to())).build());
        };
    }

    private static ByteSequence bytes(String text) {
        return ByteSequence.from(text, UTF_8);
    }
}
