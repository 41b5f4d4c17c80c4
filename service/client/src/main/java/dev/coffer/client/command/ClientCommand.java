package dev.coffer.client.command;

import static java.util.Objects.requireNonNull;

import dev.coffer.client.api.Server;
import dev.coffer.client.screen.Screen;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A command, whose result is its exit code. */
public abstract class ClientCommand implements Callable<Integer> {
    @CommandLine.Spec
    CommandLine.Model.@Nullable CommandSpec spec;

    protected final CommandLine.Model.CommandSpec spec() {
        return requireNonNull(spec);
    }

    protected final Session session() {
        return (Session)
                requireNonNull(spec().root().mixins().get(Session.MIXIN)).userObject();
    }

    protected final Server server() {
        return session().server();
    }

    protected final Screen screen() {
        return session().screen();
    }

    protected final CommandLine.ParameterException wrongUsage(String message) {
        return new CommandLine.ParameterException(spec().commandLine(), message);
    }
}
