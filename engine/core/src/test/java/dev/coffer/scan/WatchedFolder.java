package dev.coffer.scan;

import dev.coffer.files.Folder;
import dev.coffer.files.Node;
import dev.coffer.files.Status;
import dev.coffer.tree.EntryName;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.function.BiFunction;

/** Lets a test act between the calls on a real folder and on all that is opened from it, and alter what they tell. */
final class WatchedFolder {
    interface Watcher {
        /** The name is the one that the call is given, or else the handle's own. */
        void before(String method, String name) throws IOException;
    }

    volatile Watcher watcher = (method, name) -> {};
    volatile BiFunction<String, Status, Status> statuses = (name, status) -> status;

    Folder around(Folder real) {
        return (Folder) wrap(Folder.class, real, "");
    }

    static Status altered(Status real, Status.Identity identity, Instant changed) {
        return new Status(
                real.type(),
                identity,
                real.mode(),
                real.user(),
                real.group(),
                real.links(),
                real.size(),
                real.allocatedBytes(),
                real.modified(),
                changed,
                real.deviceMajor(),
                real.deviceMinor());
    }

    private Object wrap(Class<?> type, Object real, String ownName) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            String name = arguments != null && arguments[0] instanceof EntryName given ? given.toString() : ownName;
            watcher.before(method.getName(), name);
            try {
                return switch (method.invoke(real, arguments)) {
                    case Node opened -> wrap(method.getReturnType(), opened, name);
                    case Status status -> statuses.apply(name, status);
                    case Object other -> other;
                    case null -> null;
                };
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
