package dev.coffer.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.coordination.Member;
import dev.coffer.coordination.MemoryBoard;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.OutOfClusterException;
import dev.coffer.maintenance.Reclaiming;
import dev.coffer.progress.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The same work on three nodes, whose calls to etcd fail and wait too. Nodes die and lose their leases, also while a call
 * of theirs is held up, which is what a frozen node looks like. etcd goes away, and comes back empty.
 */
final class ClusterSimulation extends Simulation {
    private static final int NODES = 3;

    private final MemoryBoard board = new MemoryBoard();
    private boolean clustered = true;

    ClusterSimulation(Path folder, long seed) {
        super(folder, seed);
    }

    @Override
    Node open(Path state) {
        return new Node(world, clustered ? board : null, state, parity, random.nextLong());
    }

    @Override
    void begin() {
        while (nodes.size() < NODES) {
            start(newState());
        }
    }

    @Override
    Node nextNode() {
        List.copyOf(nodes).stream().filter(node -> node.connection.dead).forEach(this::replace);
        if (board.down && random.nextInt(3) == 0) {
            board.down = false;
        }

        Node node = nodes.get(random.nextInt(NODES));
        if (random.nextInt(8) == 0) {
            upset(nodes.get(random.nextInt(NODES)));
        }
        // As the server does between requests, and before each. A node may also lag far behind.
        perform(node, () -> {
            node.membership().tend();
            node.repository.coordinator().follow();
        });
        return node;
    }

    @Override
    void disturb(int action) {
        replace(nodes.get(random.nextInt(NODES)));
    }

    /** Another node shows it at once, if that one is in the cluster. */
    @Override
    void acknowledged(RandomId snapshot) {
        Node other = nodes.get(Math.floorMod(snapshot.low(), nodes.size()));
        Optional<RandomId> member = other.membership().self().map(Member::id);
        other.repository.coordinator().follow();
        boolean shown = other.listAll().containsKey(snapshot);
        if (member.isPresent()
                && member.equals(other.membership().self().map(Member::id))
                && model.snapshots().contains(snapshot)) {
            assertThat(shown).as("%s on another node", snapshot).isTrue();
        }
    }

    /** Every node has every snapshot without a restart. Then they leave, and a lone server goes on. */
    @Override
    void calmDown() {
        board.down = false;
        List.copyOf(nodes).stream().filter(node -> node.connection.dead).forEach(this::replace);
        // The first time may only show that the lease is gone.
        for (int round = 0; round < 2; round++) {
            nodes.forEach(node -> node.membership().tend());
        }
        nodes.forEach(node -> node.openBackups.forEach(open -> open.backup().close()));
        nodes.forEach(node -> {
            node.repository.coordinator().follow();
            checkAll(node);
        });
        Reclaiming.run(nodes.getFirst().repository, new Progress());
        nodes.forEach(node -> {
            node.repository.coordinator().follow();
            checkAll(node);
            assertThat(node.repository.findDamage()).as("lost records").isEmpty();
        });
        Path state = nodes.getLast().state;
        while (!nodes.isEmpty()) {
            nodes.removeFirst().repository.close();
        }
        clustered = false;
        start(state);
    }

    private void upset(Node node) {
        switch (random.nextInt(8)) {
            case 0 -> board.down = true;
            case 1 -> {
                hadTwoWriters = true;
                board.wipe();
            }
            case 2 -> {
                hadTwoWriters = true;
                node.board.losePins();
            }
            default -> node.board.loseLease();
        }
    }

    private void replace(Node node) {
        node.connection.dead = true;
        node.board.loseLease();
        settle();
        nodes.remove(node);
        node.kill();
        int kind = random.nextInt(4);
        if (kind == 1) {
            node.loseEndOfIndex(random.nextDouble());
        }
        start(kind == 0 ? newState() : node.state);
    }

    /** Without etcd, no first repository is made. */
    @Override
    void start(Path state) {
        try {
            super.start(state);
        } catch (OutOfClusterException fault) {
            start(state);
        }
    }
}
