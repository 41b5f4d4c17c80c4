package dev.coffer.server.task;

import static java.util.Objects.requireNonNull;

import dev.coffer.error.InvalidInputException;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.http.StrictJson;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Turns requests into work. */
@Component
final class TaskKinds {
    private final Map<TaskTypeJson, TaskKind> kinds;

    TaskKinds(List<TaskKind> kinds) {
        this.kinds = kinds.stream().collect(Collectors.toMap(TaskKind::type, kind -> kind));
    }

    /** Refuses a request that is wrong, or not the caller's to make. */
    Work checked(Placement.Order order) {
        NewTaskJson request = order.request();
        TaskKind kind = requireNonNull(kinds.get(JsonBody.required("type", request.getType())));
        for (String field : StrictJson.toTree(request).without("type").propertyNames()) {
            if (!kind.fields().contains(field)) {
                throw new InvalidInputException("A %s task takes no field %s. It takes %s."
                        .formatted(kind.type(), field, new TreeSet<>(kind.fields())));
            }
        }
        return kind.prepare(order.caller(), request);
    }

    /** A refusal then shows as a failed task. */
    Work checkedInItsTurn(Placement.Order order) {
        return run -> checked(order).perform(run);
    }
}
