package dev.coffer.server.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.NoSpaceException;
import dev.coffer.parity.ParityStore;
import dev.coffer.records.RecordType;
import dev.coffer.repository.Repository;
import dev.coffer.server.ServerOnFakeClock;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.job.JobResults;
import dev.coffer.server.task.Tasks;
import dev.coffer.store.ObjectKind;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** One server that has come without its state, from the rebuild of its index to an admin's confirmation. */
@Timeout(120)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NewMachineTest {
    private static final CompletableFuture<Void> lastPack = new CompletableFuture<>();
    private static final AtomicInteger packs = new AtomicInteger();
    private static volatile boolean full;
    private static ServerOnFakeClock server;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = new ServerOnFakeClock(folder, "2026-01-01T12:00:00Z");
        server.call("PUT", "jobs/shop", """
            {"retention": {"keepLast": 1, "minAge": "PT0S"}, "source": {"type": "directory", "path": "%s"}}""".formatted(server.sources));
        server.call("POST", "jobs/shop/snapshots", "first");
        server.call("POST", "jobs/shop/snapshots", "later");
        List<Object> all = new ArrayList<>();
        server.bean(ParityStore.class).list(ObjectKind.PACK, pack -> all.add(pack.name()));
        packs.set(all.size());
        server.restartWithoutState((operation, arguments) -> {
            if (operation.startsWith("read") && arguments.contains(all.getLast())) {
                lastPack.join();
            } else if (operation.equals("put") && full) {
                throw new NoSpaceException("The disk is full.");
            }
        });
    }

    @AfterAll
    static void stop() {
        lastPack.complete(null);
        server.close();
    }

    @Order(1)
    @ParameterizedTest
    @ValueSource(
            strings = {
                "'backup', 'job': 'shop'",
                "'drill', 'job': 'shop'",
                "'erase', 'job': 'shop', 'paths': ['x']",
                "'repair'",
                "'reclaim'",
                "'verify'"
            })
    void aTaskThatWaitsForTheIndexCanBeCancelled(String type) {
        String task = "tasks/"
                + server.call("POST", "tasks", "{\"type\": " + type.replace('\'', '"') + "}")
                        .get("id")
                        .asString();
        await(task, reply -> reply.has("startedAt"));

        server.call("POST", task + "/cancel", "");

        assertThat(await(task, reply -> reply.has("finishedAt")).get("state").asString())
                .isEqualTo("cancelled");
    }

    @Order(2)
    @Test
    void itListsAtOnceAndShowsHowFarTheIndexIs() {
        JsonNode repository =
                await("repository", reply -> reply.at("/indexing/donePacks").asInt(0) == packs.get() - 1);
        assertThat(repository.at("/indexing/totalPacks").asInt()).isEqualTo(packs.get());
        assertThat(server.get("status").toString()).contains("%d of %d packs".formatted(packs.get() - 1, packs.get()));
        assertThat(snapshots()).isEqualTo(2);

        lastPack.complete(null);

        await("repository", reply -> !reply.has("indexing"));
        assertThat(server.get("status").findValuesAsString("code")).doesNotContain("indexing");
    }

    @Order(3)
    @Test
    void itAppliesNoRetentionByItselfUntilItIsConfirmed() {
        lastPack.complete(null);
        runScheduledRetention();
        assertThat(snapshots()).isEqualTo(2);
        assertThat(server.get("status").findValuesAsString("code")).contains("unconfirmed");

        server.call("POST", "repository/confirm", "");

        runScheduledRetention();
        assertThat(snapshots()).isEqualTo(1);
    }

    @Order(4)
    @Test
    void aResultThatAFullDiskKeptOutIsKnownAndSavedLater() {
        RecordType<String> type = new RecordType<>(ObjectKind.SETTING, "test", String.class, text -> List.of());
        JobResults<String> results = new JobResults<>(server.bean(Repository.class), type, "test");
        JobResults<String> afterARestart = new JobResults<>(server.bean(Repository.class), type, "test");
        full = true;
        results.put("shop", "failed");
        results.saveWhatIsLeft();
        full = false;
        assertThat(results.find("shop")).contains("failed");
        assertThat(afterARestart.find("shop")).isEmpty();

        results.saveWhatIsLeft();

        assertThat(afterARestart.find("shop")).contains("failed");
    }

    private static void runScheduledRetention() {
        RandomId task = server.bean(Tasks.class)
                .startScheduled(RandomId.draw(new SecureRandom()), new NewTaskJson().type(TaskTypeJson.RETENTION))
                .orElseThrow();
        assertThat(await("tasks/" + task, reply -> reply.has("finishedAt"))
                        .get("state")
                        .asString())
                .isEqualTo("succeeded");
    }

    private static int snapshots() {
        return server.get("jobs/shop/snapshots").get("items").size();
    }

    private static JsonNode await(String route, Predicate<JsonNode> condition) {
        JsonNode reply = server.get(route);
        for (; !condition.test(reply); reply = server.get(route)) {
            assertThat(Thread.interrupted()).as("timed out on %s", reply).isFalse();
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        return reply;
    }
}
