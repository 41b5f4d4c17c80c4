package dev.coffer.server.task;

import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.NotFoundException;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskJson;
import dev.coffer.server.api.TaskPageJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.http.Query;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/tasks")
class TaskController {
    private final Tasks tasks;
    private final FolderWork folders;

    TaskController(Tasks tasks, FolderWork folders) {
        this.tasks = tasks;
        this.folders = folders;
    }

    @PostMapping
    ResponseEntity<TaskJson> start(@AuthenticationPrincipal Caller caller, ServerHttpRequest request) {
        caller.require(Scope.ADMIN);
        NewTaskJson json = JsonBody.read(request, NewTaskJson.class);
        TaskTypeJson type = JsonBody.required("type", json.getType());
        String job = JsonBody.required("job", json.getJob());
        Work work = switch (type) {
            case BACKUP -> folders.backup(caller, job, json);
            case RESTORE -> folders.restore(caller, job, json);
        };
        Task task = tasks.start(type, job, caller, work);
        return ResponseEntity.accepted()
                .location(URI.create("/api/v1/tasks/" + task.id))
                .body(task.toJson(caller));
    }

    @GetMapping
    TaskPageJson list(@AuthenticationPrincipal Caller caller, @Accepts({"job", "limit", "cursor"}) Query query) {
        caller.require(Scope.MONITOR);
        Optional<String> job = query.text("job");
        String cursor = query.cursor();
        List<Task> rest = tasks.newestFirst().stream()
                .dropWhile(task -> cursor != null && !task.id.toString().equals(cursor))
                .filter(task -> caller.may(Scope.MONITOR, task.job)
                        && job.orElse(task.job).equals(task.job))
                .toList();
        int limit = query.limit();
        return new TaskPageJson()
                .items(rest.stream()
                        .limit(limit)
                        .map(task -> task.toJson(caller))
                        .toList())
                .next(rest.size() > limit ? rest.get(limit).id.toString() : null);
    }

    @GetMapping("/{id}")
    TaskJson get(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        return find(caller, Scope.MONITOR, id).toJson(caller);
    }

    @PostMapping("/{id}/cancel")
    ResponseEntity<TaskJson> cancel(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        Task task = find(caller, Scope.ADMIN, id);
        task.cancel();
        return ResponseEntity.accepted().body(task.toJson(caller));
    }

    private Task find(Caller caller, Scope scope, String id) {
        caller.require(scope);
        return RandomId.parse(id)
                .flatMap(tasks::find)
                .filter(task -> caller.may(scope, task.job))
                .orElseThrow(() -> new NotFoundException(
                        "There is no task " + Spelling.quote(id) + ". Tasks are forgotten when the server restarts."));
    }
}
