package dev.coffer.remote.sftp;

import dev.coffer.concurrent.Background;
import dev.coffer.concurrent.Mutex;
import dev.coffer.error.SetupException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.folders.Account;
import dev.coffer.remote.ssh.HostKey;
import dev.coffer.remote.ssh.Login;
import dev.coffer.remote.ssh.Patience;
import dev.coffer.remote.ssh.SshSession;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.jspecify.annotations.Nullable;

/** Keeps a link to the host of a store, and makes a new one for the first call after that has broken. */
final class Host implements AutoCloseable {
    private static final int USUAL_PORT = 22;

    /** The library waits inside {@code synchronized} while it connects and closes, which would pin a virtual thread. */
    private static final Executor PLATFORM_THREADS =
            work -> Thread.ofPlatform().daemon().name("sftp-connect").start(work);

    private final RemoteOptions options;
    private final Account account;
    private final HostKey hostKey;
    private final Login login;
    private final Mutex mutex = new Mutex();
    private @Nullable CompletableFuture<Link> link;
    private volatile boolean closed;

    Host(RemoteOptions options) {
        this.options = options;
        this.account = Account.of(options);
        this.login = login(account, options);
        String pinned = options.hostKey();
        this.hostKey = pinned == null || pinned.isBlank()
                ? HostKey.NONE
                : HostKey.parse(pinned)
                        .orElseThrow(
                                () -> new SetupException(
                                        options.setting("HOST_KEY")
                                                + " must be an Ed25519, ECDSA or RSA key as ssh-keyscan prints it, or its SHA256: fingerprint."));
    }

    /** Calls that come at one time share one attempt to connect, and its failure. */
    Channel channel() throws InterruptedIOException {
        try {
            return mutex.get(this::current).get().leastBusy();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public void close() {
        closed = true;
        Background.awaitEnd(mutex.get(this::closeLink));
    }

    private CompletableFuture<Link> current() {
        throwIfClosed();
        if (link == null
                || link.isCompletedExceptionally()
                || (link.isDone() && !link.join().isOpen())) {
            var unused = closeLink();
            link = CompletableFuture.supplyAsync(this::connect, PLATFORM_THREADS);
        }
        return link;
    }

    private CompletableFuture<Void> closeLink() {
        return link == null ? CompletableFuture.allOf() : link.thenAcceptAsync(Link::close, PLATFORM_THREADS);
    }

    private Link connect() {
        int port = account.port() < 0 ? USUAL_PORT : account.port();
        Patience patience = new Patience(options.stall(), this::throwIfClosed);
        try {
            String host = account.host().replaceAll("[\\[\\]]", "");
            return Link.open(() -> SshSession.open(host, port, hostKey, login, patience), options.stall());
        } catch (SshSession.UnknownHostKeyException e) {
            String advice = hostKey.equals(HostKey.NONE)
                    ? "If ssh-keygen -l on the host prints the same for one of its keys, put that in %s."
                    : "That is not the one in %s, so it was sent nothing. If its key was replaced on purpose, pin the new one.";
            throw new StorageException(
                    "The host of %s showed the key %s. %s"
                            .formatted(options, e.fingerprint(), advice.formatted(options.setting("HOST_KEY"))),
                    e);
        } catch (IOException e) {
            if (ExceptionUtils.getRootCause(e) instanceof SshException refusal
                    && refusal.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE) {
                throw new StorageException(
                        "The host of %s refused the login. Check the user and %s."
                                .formatted(options, options.setting("SECRET")),
                        e);
            }
            throw new UnavailableException("Could not connect to %s. %s".formatted(options, e.getMessage()), e);
        }
    }

    private void throwIfClosed() {
        if (closed) {
            throw new StorageException("The connection to " + options + " was closed.");
        }
    }

    private static Login login(Account account, RemoteOptions options) {
        String user = account.user();
        String secret = account.secret();
        if (user == null || user.isEmpty()) {
            throw new SetupException(options.setting("URL") + " must name a user, as in sftp://user@host/folder.");
        }
        if (secret == null || secret.isEmpty()) {
            throw new SetupException(options.setting("SECRET") + " must be the text of a private key, or a password.");
        }
        // A key that is cut, or the wrong half of one, must not be sent as a password.
        if (secret.lines().count() == 1
                && !secret.contains("PRIVATE KEY")
                && HostKey.parse(secret).isEmpty()) {
            return Login.withPassword(user, secret);
        }
        return Login.withKey(user, secret, null)
                .orElseThrow(
                        () -> new SetupException(
                                options.setting("SECRET")
                                        + " must be a password, or the whole text of a private Ed25519, ECDSA or RSA key that has no passphrase."));
    }
}
