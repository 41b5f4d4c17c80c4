package dev.coffer.remote.ssh;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.apache.sshd.common.future.WaitableFuture;

/**
 * How long to wait for a step of a connection.
 *
 * @param check throws to give up sooner, since closing a client does not end every wait
 */
public record Patience(Duration limit, Runnable check) {
    private static final int POLL_MILLIS = 100;

    public <T extends WaitableFuture> T await(T step) throws IOException {
        for (long waited = 0; !step.await(POLL_MILLIS); waited += POLL_MILLIS) {
            check.run();
            if (waited >= limit.toMillis()) {
                throw new SocketTimeoutException("It did not answer in " + limit.toSeconds() + " seconds.");
            }
        }
        return step;
    }
}
