package dev.coffer.server.status;

import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A server-sent event.
 *
 * @param job null if it is about the whole repository
 * @param data as the caller may see it
 */
record Event(String name, @Nullable String job, Function<Caller, Object> data) {
    boolean isVisibleTo(Caller caller) {
        return job == null ? caller.mayEverywhere(Scope.MONITOR) : caller.may(Scope.MONITOR, job);
    }
}
