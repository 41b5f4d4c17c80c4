package dev.coffer.server.source;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.coffer.error.InvalidInputException;
import dev.coffer.remote.ssh.HostKey;
import dev.coffer.remote.ssh.Login;
import dev.coffer.scan.ScanOptions;
import dev.coffer.server.api.SshSourceJson;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.source.ssh.Connection;
import dev.coffer.server.source.ssh.Remote;
import dev.coffer.server.source.ssh.Script;
import dev.coffer.server.task.Run;
import dev.coffer.tree.EntryName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder, or the output of one of the operator's commands, on another host. */
final class SshSource implements Source {
    private static final int USUAL_PORT = 22;

    private final Address address;
    private final HostKey hostKey;
    private final Login login;
    private final @Nullable String folder;
    private final Script script;
    private final @Nullable EntryName name;
    private final boolean allowEmpty;

    SshSource(SshSourceJson json, AllowedHosts hosts, Commands commands) {
        address = hosts.check(json.getHost(), json.getPort(), USUAL_PORT);
        if (address.isSocket()) {
            throw Field.refusal("source.host", "must be a name or an address.");
        }
        hostKey = HostKey.parse(JsonBody.required("source.hostKey", json.getHostKey()))
                .orElseThrow(() -> Field.refusal(
                        "source.hostKey",
                        "must be an Ed25519, ECDSA or RSA key as ssh-keyscan prints it, or its SHA256: fingerprint."));
        login = login(
                Field.line("source.user", json.getUser()), json.getPrivateKey(), Field.password(json.getPassword()));
        folder = Field.optionalLine("source.path", json.getPath());
        name = Field.fileName(json.getName());
        allowEmpty = Boolean.TRUE.equals(json.getAllowEmpty());
        List<String> excludes = requireNonNullElse(json.getExcludes(), List.of());
        String command = json.getCommand();
        if (folder != null && command == null && name == null) {
            script = tarOf(folder, excludes);
        } else if (folder == null && command != null && excludes.isEmpty()) {
            script = Script.of(commands.overSsh("source.command", command));
        } else {
            throw new InvalidInputException(
                    "Give either source.path, which may have source.excludes, or source.command, which may have source.name.");
        }
    }

    @Override
    public Intake.Pulled pull(Intake intake) {
        Run run = intake.run();
        try (Connection connection = connect(run)) {
            Remote remote = connection.start(script);
            Intake.Pulled pulled = intake.read(
                    remote.output(), remote::awaitSuccess, intake.options(name, allowEmpty, folder != null));
            if (remote.sawChanges()) {
                run.progress()
                        .notice(
                                ByteString.EMPTY,
                                "Files changed or vanished while tar read them. The task's log names them.");
            }
            return pulled;
        }
    }

    @Override
    public String test(Run run) {
        try (Connection connection = connect(run)) {
            String signedIn = "The host at " + address + " has the pinned key, and let the user in.";
            if (folder == null) {
                return signedIn + " The command was not run.";
            }
            Remote remote = connection.start(Script.lookAt(folder));
            var unused = Probe.read(remote.output(), remote::awaitSuccess, run);
            return signedIn + " It has tar and the folder.";
        }
    }

    private Connection connect(Run run) {
        run.log("Connecting to " + address + ".");
        return Connection.open(address.host(), address.port(), hostKey, login, run);
    }

    /** With a key, the password is its passphrase, and never leaves the server. */
    private static Login login(String user, @Nullable String privateKey, @Nullable String password) {
        if (privateKey != null) {
            return Login.withKey(user, privateKey, password)
                    .orElseThrow(
                            () -> Field.refusal(
                                    "source.privateKey",
                                    "must be the whole text of an Ed25519, ECDSA or RSA key file, with its passphrase, if it has one, in source.password."));
        }
        if (password == null) {
            throw new InvalidInputException(
                    "The field source.privateKey or source.password is missing. After a change of host, port, user or hostKey, give it again.");
        }
        return Login.withPassword(user, password);
    }

    private static Script tarOf(String folder, List<String> excludes) {
        if (!folder.startsWith("/")) {
            throw Field.refusal("source.path", "must be an absolute path.");
        }
        if (excludes.size() > ScanOptions.MAX_EXCLUDES) {
            throw Field.refusal("source.excludes", "may have " + ScanOptions.MAX_EXCLUDES + " patterns.");
        }
        return Script.tarOf(
                folder,
                excludes.stream()
                        .map(pattern -> Field.line("source.excludes", pattern))
                        .toList());
    }
}
