package dev.coffer.server.source.ssh;

import dev.coffer.remote.ssh.HostKey;
import dev.coffer.remote.ssh.Login;
import dev.coffer.remote.ssh.Patience;
import dev.coffer.remote.ssh.SshSession;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.time.Duration;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A session with a host that has shown its pinned key. Cancelling the run closes it. */
public final class Connection implements AutoCloseable {
    private static final Duration MAX_STEP = Duration.ofSeconds(60);

    private final SshSession session;
    private final Run.Registration cancellation;
    private final Run run;

    private Connection(SshSession session, Run run) {
        this.session = session;
        this.cancellation = run.onCancel(session::abort);
        this.run = run;
    }

    public static Connection open(String host, int port, HostKey pinned, Login login, Run run) {
        try {
            return new Connection(SshSession.open(host, port, pinned, login, patience(run)), run);
        } catch (SshSession.UnknownHostKeyException e) {
            throw new WorkFailure(
                    "The host showed the key %s, which is not the one in source.hostKey, so it was sent nothing. If its key was replaced on purpose, pin the new one."
                            .formatted(e.fingerprint()));
        } catch (IOException e) {
            throw new WorkFailure(
                    "Could not sign in at %s, port %d. %s"
                            .formatted(
                                    host, port, ExceptionUtils.getRootCause(e).getMessage()),
                    e);
        }
    }

    public Remote start(Script script) {
        try {
            return new Remote(session.signedIn().createExecChannel(script.command()), script, run);
        } catch (IOException e) {
            throw new WorkFailure("The host did not start " + script + ". " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        cancellation.close();
        session.close();
    }

    static Patience patience(Run run) {
        return new Patience(MAX_STEP, run.progress()::throwIfCancelled);
    }
}
