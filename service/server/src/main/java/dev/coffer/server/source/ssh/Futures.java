package dev.coffer.server.source.ssh;

import dev.coffer.server.task.Run;
import java.io.IOException;
import java.net.SocketTimeoutException;
import org.apache.sshd.common.future.WaitableFuture;

/** Waits for a step of a connection. Closing a client does not end every wait, so this looks at the run itself. */
final class Futures {
    private static final int MAX_SECONDS = 60;
    private static final int POLL_MILLIS = 100;

    private Futures() {}

    static <T extends WaitableFuture> T await(T step, Run run) throws IOException {
        for (int waited = 0; !step.await(POLL_MILLIS); waited += POLL_MILLIS) {
            run.progress().throwIfCancelled();
            if (waited >= MAX_SECONDS * 1000) {
                throw new SocketTimeoutException("It did not answer in " + MAX_SECONDS + " seconds.");
            }
        }
        return step;
    }
}
