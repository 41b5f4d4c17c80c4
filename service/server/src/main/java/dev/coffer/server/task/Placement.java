package dev.coffer.server.task;

import dev.coffer.coordination.Member;
import dev.coffer.encoding.RandomId;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.auth.Caller;
import org.jspecify.annotations.Nullable;

/**
 * The node of a cluster that a task is for.
 *
 * @param member ends when that node loses its lease, and the task with it
 * @param order what the node needs to start a task that another has handed it; null once it has
 */
public record Placement(
        RandomId member, String node, @Nullable Order order) {
    /** A request that was checked, and who made it. */
    public record Order(NewTaskJson request, Caller caller) {}

    static Placement on(Member node) {
        return new Placement(node.id(), node.name(), null);
    }

    Placement with(@Nullable Order newOrder) {
        return new Placement(member, node, newOrder);
    }
}
