package dev.coffer.server.source.ssh;

import dev.coffer.concurrent.Background;
import dev.coffer.server.program.Printout;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.channel.ClientChannelEvent;

/** A script that was started on a host. It ends with its connection. */
public final class Remote {
    private static final int MAX_DRAIN_SECONDS = 2;

    private final ChannelExec channel;
    private final Script script;
    private final Printout errors;
    private final CompletableFuture<Void> drained;

    Remote(ChannelExec channel, Script script, Run run) throws IOException {
        this.channel = channel;
        this.script = script;
        this.errors = new Printout(run, script.secrets());
        Connection.patience(run).await(channel.open()).verify();
        this.drained = errors.readInBackground(channel.getInvertedErr());
        try {
            channel.getInvertedIn().write(script.input());
            channel.getInvertedIn().flush();
        } catch (IOException e) {
            // An account with no shell ends at once, and what it said is the better message.
            awaitSuccess();
            throw e;
        }
    }

    public InputStream output() {
        return channel.getInvertedOut();
    }

    /** Waits for its end, and throws a {@link WorkFailure} with its last errors unless it succeeded. */
    public void awaitSuccess() {
        channel.waitFor(Set.of(ClientChannelEvent.CLOSED), 0);
        Background.awaitEnd(drained.copy().orTimeout(MAX_DRAIN_SECONDS, TimeUnit.SECONDS));
        Integer status = channel.getExitStatus();
        if (status == null || (status != 0 && !sawChanges())) {
            String end = status == null ? "was killed, or the connection broke" : "exited with " + status;
            throw new WorkFailure("On the host, %s %s. %s"
                    .formatted(script, end, errors.lastLines())
                    .strip());
        }
    }

    public boolean sawChanges() {
        Integer status = channel.getExitStatus();
        return status != null && script.changedStatus().equals(OptionalInt.of(status));
    }
}
