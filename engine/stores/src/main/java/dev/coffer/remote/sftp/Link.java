package dev.coffer.remote.sftp;

import dev.coffer.remote.ssh.SshSession;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.SftpModuleProperties;

/** One connection and its channels. A server works on one request of a channel at a time, so there are several. */
final class Link implements AutoCloseable {
    private static final int MAX_CHANNELS = 4;

    /** What a server may send before it hears from us. It costs no memory, since answers are taken as they come. */
    private static final long WINDOW_BYTES = 16L << 20;

    private final SshSession session;
    private final List<Channel> channels;

    interface SignIn {
        SshSession open() throws IOException;
    }

    private Link(SshSession session, List<Channel> channels) {
        this.session = session;
        this.channels = List.copyOf(channels);
    }

    /** Opens as many channels as the server allows. */
    static Link open(SignIn signIn, Duration stall) throws IOException {
        return open(signIn, stall, MAX_CHANNELS);
    }

    private static Link open(SignIn signIn, Duration stall, int wanted) throws IOException {
        SshSession session = signIn.open();
        CoreModuleProperties.WINDOW_SIZE.set(session.signedIn(), WINDOW_BYTES);
        SftpModuleProperties.SFTP_CHANNEL_OPEN_TIMEOUT.set(session.signedIn(), stall);
        List<Channel> channels = new ArrayList<>();
        try {
            while (channels.size() < wanted) {
                channels.add(new Channel(session.signedIn(), stall));
            }
            return new Link(session, channels);
        } catch (IOException | RuntimeException e) {
            session.close();
            if (channels.isEmpty()) {
                throw new IOException("It let the user in, but did not start SFTP.", e);
            }
            // Some servers answer one channel too many by hanging up.
            return open(signIn, stall, channels.size());
        }
    }

    boolean isOpen() {
        return session.signedIn().isOpen()
                && channels.stream().allMatch(channel -> channel.isOpen() && !channel.hasStalled());
    }

    Channel leastBusy() {
        return Collections.min(channels, Comparator.comparingInt(channel -> channel.calls.get()));
    }

    @Override
    public void close() {
        session.close();
    }
}
