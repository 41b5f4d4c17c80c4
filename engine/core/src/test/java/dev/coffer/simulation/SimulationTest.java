package dev.coffer.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.coffer.error.DamagedException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dseeds=10000} runs more seeds, and {@code -DfirstSeed=N} others. */
class SimulationTest {
    private static final int FIRST_SEED = Integer.getInteger("firstSeed", 0);
    private static final int SEEDS = Integer.getInteger("seeds", 20);
    /** Each of these runs once for every one of its store calls. */
    private static final int SEEDS_CRASHED_AT_EVERY_CALL = 1 + SEEDS / 2000;

    private static final int STEPS_WHEN_CRASHED_AT_EVERY_CALL = 12;

    @TempDir
    Path folder;

    @Test
    void everyAcknowledgedSnapshotRestores() {
        runAll(
                IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS),
                "seed",
                seed -> simulation(seed).run());
    }

    @Test
    void alsoOnThreeNodes() {
        runAll(
                IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS),
                "cluster seed",
                seed -> cluster(seed).run());
    }

    @Test
    void alsoWithTheSeedsThatHaveFoundFaults() {
        runAll(
                IntStream.of(884, 6022, 8575, 9432, 9619),
                "seed",
                seed -> simulation(seed).run());
    }

    @Test
    void alsoWithACrashAtEveryStoreCallInTurn() {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS_CRASHED_AT_EVERY_CALL; seed++) {
            int chosen = seed;
            Simulation calm = simulation(seed);
            calm.run(STEPS_WHEN_CRASHED_AT_EVERY_CALL);
            assertThat(calm.callsBeforeTheEnd).isGreaterThan(30);
            runAll(IntStream.range(0, calm.callsBeforeTheEnd), "seed " + seed + ", call", call -> {
                Simulation crashing = simulation(chosen);
                crashing.world.crashes.add(call);
                crashing.run(STEPS_WHEN_CRASHED_AT_EVERY_CALL);
            });
        }
    }

    @Test
    void itCatchesABrokenCommitOrder() {
        assertCaught(simulation -> simulation.world.breaksCommitOrder = true);
    }

    private void assertCaught(Consumer<Simulation> sabotage) {
        assertThatThrownBy(
                        () -> IntStream.range(0, 200).mapToObj(this::simulation).forEach(simulation -> {
                            sabotage.accept(simulation);
                            simulation.run();
                        }))
                .isInstanceOf(DamagedException.class);
    }

    private ClusterSimulation cluster(int seed) {
        return new ClusterSimulation(folder.resolve(UUID.randomUUID().toString()), seed);
    }

    private Simulation simulation(int seed) {
        return new Simulation(folder.resolve(UUID.randomUUID().toString()), seed);
    }

    /** Several for each core, since a run spends much of its time on waiting. */
    private static void runAll(IntStream numbers, String name, IntConsumer run) {
        Queue<AssertionError> failures = new ConcurrentLinkedQueue<>();
        try (ExecutorService threads =
                Executors.newFixedThreadPool(2 * Runtime.getRuntime().availableProcessors())) {
            numbers.forEach(number -> threads.execute(() -> {
                try {
                    run.accept(number);
                } catch (RuntimeException | Error e) {
                    failures.add(new AssertionError("The simulation failed with " + name + " " + number + ".", e));
                }
            }));
        }
        assertAll(failures.stream().map(failure -> () -> {
            throw failure;
        }));
    }
}
