package dev.coffer.server.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.server.ServerOnFakeClock;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.task.TaskEnded;
import dev.coffer.server.task.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class GrowthTest {
    private static final Instant START = Instant.parse("2026-05-01T00:00:00Z");
    private ServerOnFakeClock server;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        server = new ServerOnFakeClock(folder, START.toString());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theLastSizeOfEachOfTheLast400DaysStays() {
        server.call("POST", "jobs/db/snapshots", "data");
        run("{\"type\": \"verify\", \"job\": \"db\"}");
        assertThat(points()).isEmpty();

        run("{\"type\": \"verify\"}");
        assertThat(points()).map(point -> point.get("contentBytes").asLong()).containsExactly(4L);
        server.call("POST", "jobs/db/snapshots", "more");
        run("{\"type\": \"reclaim\"}");
        assertThat(points()).map(point -> point.get("contentBytes").asLong()).containsExactly(8L);
        assertThat(points().getFirst().get("packBytes"))
                .isEqualTo(server.get("repository").get("packBytes"));

        TaskEnded verified = new TaskEnded(
                server.bean(Tasks.class).lastEnded(TaskTypeJson.VERIFY).orElseThrow());
        for (int day = 1; day <= 400; day++) {
            server.setTime(START.plus(Duration.ofDays(day)));
            server.bean(Growth.class).note(verified);
        }
        assertThat(points()).hasSize(400);
        assertThat(points().getFirst().get("time").asString()).isEqualTo("2026-05-02T00:00:00Z");
    }

    @Test
    void aSizeThatCannotBeWrittenDoesNotFailTheTask() throws IOException {
        server.restartWithoutState((method, arguments) -> {
            if (StackWalker.getInstance()
                    .walk(frames ->
                            frames.anyMatch(frame -> frame.getClassName().equals(Growth.class.getName())))) {
                throw new IllegalStateException("The store is away.");
            }
        });

        String task = run("{\"type\": \"verify\"}");

        assertThat(server.get("tasks/" + task).get("state").asString()).isEqualTo("succeeded");
        assertThat(points()).isEmpty();
    }

    private String run(String request) {
        String id = server.call("POST", "tasks", request).get("id").asString();
        server.awaitTasks();
        return id;
    }

    private List<JsonNode> points() {
        return server.get("repository/growth").get("items").valueStream().toList();
    }
}
