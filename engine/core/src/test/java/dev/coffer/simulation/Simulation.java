package dev.coffer.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.Samples;
import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.concurrent.Background;
import dev.coffer.encoding.RandomId;
import dev.coffer.erase.EraseRequest;
import dev.coffer.erase.Eraser;
import dev.coffer.erase.Erasures;
import dev.coffer.error.CofferException;
import dev.coffer.error.ConflictException;
import dev.coffer.error.StorageException;
import dev.coffer.maintenance.Reclaiming;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/**
 * Backups, deletions, reclaims, erases, restarts and a second writer, chosen by a seed, over a store that fails and
 * delays calls. A delayed call holds its work up while the next steps go on. The seed fixes the steps and the faults;
 * the engine's own threads may still take their turns in another order.
 */
class Simulation {
    private static final int STEPS = 30;
    /** Work that has not ended by then is taken to wait for a lock that delayed work holds. Nothing depends on that. */
    private static final int PATIENCE_MILLIS = 40;

    final World world;
    int callsBeforeTheEnd;

    private final Path folder;
    final Random random;
    final Model model = new Model();
    final boolean parity;
    private final List<World.Delay> delays = new ArrayList<>();
    final List<Node> nodes = new CopyOnWriteArrayList<>();
    private final List<byte[]> versions = new ArrayList<>();
    private int states;
    boolean hadTwoWriters;

    Simulation(Path folder, long seed) {
        this.folder = folder;
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.world = new World(random.nextLong());
        this.parity = random.nextInt(4) == 0;
        versions.add(Samples.rows(seed, 60_000 + random.nextInt(120_000)));
    }

    /** With failures and crashes of the seed's choice. */
    void run() {
        world.failPerMille = List.of(0, 0, 3, 15).get(random.nextInt(4));
        random.ints(random.nextInt(3), 0, 500).forEach(world.crashes::add);
        run(STEPS);
    }

    void run(int steps) {
        try {
            begin();
            for (int step = 0; step < steps; step++) {
                step(nextNode());
            }
            settle();
            callsBeforeTheEnd = world.calls.get();
            world.failPerMille = 0;
            world.crashes.clear();
            calmDown();
            checkTheEnd();
        } finally {
            delays.forEach(delay -> delay.released().complete(null));
            nodes.forEach(node -> node.work.forEach(Background::awaitEnd));
            nodes.forEach(Node::kill);
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    Node open(Path state) {
        return new Node(world, null, state, parity, random.nextLong());
    }

    void begin() {
        start(newState());
    }

    Node nextNode() {
        if (nodes.getLast().connection.dead) {
            restart();
        }
        return nodes.get(random.nextInt(5) == 0 ? 0 : nodes.size() - 1);
    }

    void disturb(int action) {
        if (action < 98 && nodes.size() == 1) {
            hadTwoWriters = true;
            start(newState());
        } else {
            restart();
        }
    }

    void acknowledged(RandomId snapshot) {}

    /** Leaves one server, which writes. */
    void calmDown() {
        restart();
    }

    private void step(Node node) {
        Random choices = new Random(random.nextLong());
        List<RandomId> snapshots = model.snapshots();
        int action = random.nextInt(100);
        if (action < 32) {
            Map<String, byte[]> files = nextFiles(choices);
            perform(node, () -> backUp(node, files, choices));
        } else if (action < 42) {
            node.openBackups.stream()
                    .findFirst()
                    .filter(node.openBackups::remove)
                    .ifPresent(open -> perform(node, () -> commit(open)));
        } else if (action < 66 && !snapshots.isEmpty()) {
            RandomId snapshot = snapshots.get(choices.nextInt(snapshots.size()));
            perform(node, () -> delete(node, snapshot, choices));
        } else if (action < 84) {
            perform(node, () -> Reclaiming.run(node.repository, new Progress()));
        } else if (action < 88) {
            perform(node, () -> node.erasing.run(() -> erase(node)));
        } else if (action < 92) {
            perform(node, () -> restoreWhileItChanges(node));
        } else if (action < 95) {
            settle();
        } else {
            disturb(action);
        }
    }

    private Map<String, byte[]> nextFiles(Random choices) {
        byte[] earlier = versions.get(choices.nextInt(versions.size()));
        versions.add(
                switch (choices.nextInt(6)) {
                    case 0 -> Samples.noise(choices.nextLong(), 1 + choices.nextInt(60_000));
                    case 1 -> Arrays.copyOf(earlier, 9 + choices.nextInt(earlier.length));
                    case 2, 3 ->
                        earlier.length > 8
                                ? Samples.changed(choices.nextLong(), earlier, 1 + choices.nextInt(40))
                                : earlier;
                    default -> earlier;
                });
        return Map.of(
                "data",
                versions.getLast(),
                Model.SECRET,
                Samples.changed(choices.nextInt(3), Samples.rows(0, 3000), 1));
    }

    private void backUp(Node node, Map<String, byte[]> files, Random choices) {
        Node.OpenBackup open = node.begin(Node.JOBS.get(choices.nextInt(4) / 3), files);
        if (choices.nextInt(3) == 0) {
            node.openBackups.add(open);

        } else {
            commit(open);
        }
    }

    private void commit(Node.OpenBackup open) {
        try (Backup backup = open.backup()) {
            RandomId snapshot =
                    backup.commit(open.top(), Workbench.ORIGIN, null).id();
            model.acknowledge(snapshot, open.files());
            acknowledged(snapshot);
        }
    }

    private void delete(Node node, RandomId snapshot, Random choices) {
        switch (choices.nextInt(8)) {
            case 0 -> node.snapshots.trash(snapshot, Instant.EPOCH);
            case 1 -> node.snapshots.undelete(snapshot);
            default -> {
                model.release(snapshot);
                node.snapshots.purge(snapshot);
            }
        }
    }

    private void erase(Node node) {
        List<RandomId> snapshots = model.beginErase();
        Stored<Erasures.Erasure> erasure = new Erasures(node.repository.records())
                .begin(new EraseRequest(null, List.of(Model.SECRET)), Instant.EPOCH);
        try (Eraser eraser = new Eraser(node.repository, erasure, Workbench.CLOCK, new Progress())) {
            eraser.rewrite();
            model.endErase(snapshots);
            eraser.finish(() -> {
                throw new ConflictException("Backups are running.");
            });
        }
    }

    /** It may fail, but never give wrong bytes. */
    private void restoreWhileItChanges(Node node) {
        node.listAll().forEach((id, snapshot) -> model.checkContent(id, node.restore(snapshot)));
    }

    /** Starts work, perhaps with a delay at one of its calls, and waits until it has ended or is held up. */
    void perform(Node node, Runnable work) {
        World.Delay delay = new World.Delay(new CompletableFuture<>(), new CompletableFuture<>());
        int delayedCall = world.calls.get() + random.nextInt(1 << random.nextInt(3, 7));
        if (random.nextInt(3) == 0) {
            world.delays.put(delayedCall, delay);
            delays.add(delay);
        }
        CompletableFuture<Void> done = Background.run(() -> {
            try {
                work.run();
            } catch (CofferException | Progress.CancelledException refused) {
                // Any work may fail, as long as it says so. Other exceptions are bugs.
            }
        });

        node.work.add(done);
        CompletableFuture<Object> wait = CompletableFuture.anyOf(done, delay.reached());
        Background.awaitEnd(
                delays.isEmpty() ? wait : wait.completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
        if (world.delays.remove(delayedCall, delay)) {
            delays.remove(delay);
        }
    }

    /** Lets all delayed work end. */
    void settle() {
        delays.forEach(delay -> delay.released().complete(null));
        delays.clear();
        nodes.forEach(node -> node.work.forEach(Background::await));
    }

    private void restart() {
        nodes.forEach(node -> node.connection.dead = true);
        settle();
        Node last = nodes.get(random.nextInt(nodes.size()));
        nodes.forEach(Node::kill);
        nodes.clear();
        int kind = random.nextInt(4);
        if (kind < 2) {
            world.losePower();
            last.loseEndOfIndex(random.nextDouble());
        }
        start(kind == 0 ? newState() : last.state);
    }

    void start(Path state) {
        try {
            nodes.add(open(state));
        } catch (StorageException fault) {
            start(state);
        }
    }

    private void checkTheEnd() {
        Node node = nodes.getLast();
        checkAll(node);
        Reclaiming.run(node.repository, new Progress());
        node.kill();
        nodes.clear();
        start(newState());
        checkAll(nodes.getLast());
        assertThat(nodes.getLast().repository.knownDamage()).as("damage").isZero();
    }

    void checkAll(Node node) {
        Map<RandomId, Stored<Snapshot>> listed = node.listAll();
        assertThat(listed.keySet()).as("the snapshots").containsAll(model.snapshots());
        listed.forEach((id, snapshot) -> {
            // The record of a displaced server may land after its successor has reclaimed the packs. Nobody was told of
            // it.
            if (hadTwoWriters && !model.snapshots().contains(id)) {
                node.snapshots.purge(id);
            } else {
                model.check(id, node.restore(snapshot));
            }
        });
    }

    Path newState() {
        return folder.resolve("state-" + states++);
    }
}
