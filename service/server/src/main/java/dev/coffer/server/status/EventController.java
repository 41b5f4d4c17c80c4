package dev.coffer.server.status;

import dev.coffer.concurrent.Mutex;
import dev.coffer.records.Stored;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Query;
import dev.coffer.server.http.Refusal;
import dev.coffer.server.http.ResponseStream;
import dev.coffer.server.peers.Heard;
import dev.coffer.server.peers.Topic;
import dev.coffer.server.task.TaskEnded;
import dev.coffer.server.task.TaskRecord;
import dev.coffer.server.task.Tasks;
import java.time.InstantSource;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;

/** Hands changes to those who watch. While nobody does, it does no work. */
@RestController
class EventController {
    private static final int MAX_WATCHERS = 256;
    private static final int MAX_WATCHERS_OF_A_TOKEN = 64;

    private final Tasks tasks;
    private final Changes changes;
    private final InstantSource clock;
    private final Mutex mutex = new Mutex();
    private final Set<Watcher> watchers = ConcurrentHashMap.newKeySet();
    private final Queue<Stored<TaskRecord>> endedTasks = new ConcurrentLinkedQueue<>();
    private volatile boolean stopping;

    EventController(Changes changes, InstantSource clock, Tasks tasks) {
        this.tasks = tasks;
        this.changes = changes;
        this.clock = clock;
    }

    @GetMapping("/api/v1/events")
    void watch(@AuthenticationPrincipal Caller caller, @Accepts("job") Query query, ServerWebExchange exchange) {
        caller.require(Scope.MONITOR);
        query.text("job").ifPresent(job -> caller.require(Scope.MONITOR, job));
        ServerHttpResponse response = exchange.getResponse();
        response.getHeaders().setContentType(MediaType.TEXT_EVENT_STREAM);
        response.getHeaders().set("X-Accel-Buffering", "no");
        if (exchange.getRequest().getMethod().equals(HttpMethod.HEAD)) {
            return;
        }
        Watcher watcher =
                new Watcher(caller, query.text("job").orElse(null), () -> ResponseStream.cut(response), clock);
        try {
            mutex.run(() -> admit(watcher));
            ResponseStream.sendLive(response, watcher::writeTo);
        } finally {
            watchers.remove(watcher);
        }
    }

    @Scheduled(fixedDelay = 500)
    void tick() {
        if (!watchers.isEmpty()) {
            mutex.run(this::look);
        }
    }

    @EventListener
    void note(TaskEnded event) {
        if (!watchers.isEmpty()) {
            endedTasks.add(event.task());
        }
    }

    @EventListener
    void noteIfATaskEnded(Heard heard) {
        if (heard.topic() == Topic.TASK_ENDED) {
            tasks.find(heard.id())
                    .filter(task -> task.value().finishedAt() != null)
                    .map(TaskEnded::new)
                    .ifPresent(this::note);
        }
    }

    /** A graceful stop would wait for the streams. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping = true;
        watchers.forEach(Watcher::drop);
    }

    private void admit(Watcher watcher) {
        long own = watchers.stream()
                .filter(other -> other.caller.subject().equals(watcher.caller.subject()))
                .count();
        if (watchers.size() >= MAX_WATCHERS || own >= MAX_WATCHERS_OF_A_TOKEN) {
            throw busy("There may be %d event streams, and %d for one token. Close some."
                    .formatted(MAX_WATCHERS, MAX_WATCHERS_OF_A_TOKEN));
        }
        // What happened before now is not the newcomer's news.
        look();
        changes.repeatBackups(watcher::offer);
        watchers.add(watcher);
        if (stopping) {
            throw busy("The server is stopping.");
        }
    }

    private void look() {
        changes.look(endedTasks, event -> watchers.forEach(watcher -> watcher.offer(event)));
    }

    private static Refusal busy(String detail) {
        return new Refusal(HttpStatus.SERVICE_UNAVAILABLE, "busy", detail);
    }
}
