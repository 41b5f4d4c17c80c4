package dev.coffer.server.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.records.RecordType;
import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.replica.Replicas;
import dev.coffer.server.setup.Credentials;
import dev.coffer.server.setup.StackedStore;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** All that a new machine needs, and the warning that stands until an admin has saved it. */
@Component
final class RecoveryKit implements FindingSource {
    /** Its id is that of the passphrase in the kit, so it counts only while that one does. */
    private static final RecordType<Saved> TYPE =
            new RecordType<>(ObjectKind.SETTING, "recovery-kit", Saved.class, saved -> List.of());

    private record Saved(String by, Instant at) {}

    private final Repository repository;
    private final StackedStore primary;
    private final Replicas replicas;
    private final Credentials credentials;
    private final InstantSource clock;

    RecoveryKit(
            Repository repository,
            StackedStore primary,
            Replicas replicas,
            Credentials credentials,
            InstantSource clock) {
        this.repository = repository;
        this.primary = primary;
        this.replicas = replicas;
        this.credentials = credentials;
        this.clock = clock;
    }

    String fileName() {
        return "coffer-recovery-kit-" + repository.id() + ".txt";
    }

    String text() {
        String passphrase = credentials.passphrase().value();
        // Java reads variables in the locale's encoding, and a rescue system's is often ASCII.
        boolean ascii = US_ASCII.newEncoder().canEncode(primary.variables() + passphrase);
        return """
                COFFER RECOVERY KIT

                Keep this away from the server, in a password manager or on paper.
                Whoever has it and the store can read every backup. Without a passphrase, nobody can.

                Store        %s
                Repository   %s
                Passphrase   %s

                1. On any machine with Coffer, paste this into a shell. Change the store's address if it has moved.

                %s%s    export COFFER_PASSPHRASE=%s
                %s
                2. To get data back with no server, put a job's name for JOB. This never writes to the store.

                    ./coffer recover jobs
                    ./coffer recover snapshots JOB
                    ./coffer recover restore JOB --to restored

                3. To run the service again, start it. It prints where its new admin token is.
                   It takes over from any server that still runs; add --read-only to rehearse.

                    ./coffer serve
                %s""".formatted(
                        primary.store().location(),
                        repository.id(),
                        passphrase,
                        ascii ? "" : "    export LC_ALL=C.UTF-8\n",
                        exports(primary),
                        forShell(passphrase),
                        primary.hasSecret()
                                ? "\n   The store's own secret is not in this kit. Get it, or a new one, from whoever runs the store,\n   and set COFFER_STORE_SECRET, or COFFER_STORE_SECRET_FILE for a key file.\n"
                                : "",
                        replicas.stores().entrySet().stream()
                                .map(replica ->
                                        "\nIf the store is gone, use the replica %s in its place, in a new shell and with the same passphrase:\n\n%s"
                                                .formatted(replica.getKey(), exports(replica.getValue())))
                                .collect(Collectors.joining()));
    }

    void confirm(Caller caller) {
        repository.records().put(TYPE, repository.keys().inUse(), new Saved(caller.name(), clock.instant()));
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        if (!caller.mayEverywhere(Scope.MONITOR) || repository.readOnlyReason().isPresent() || isSaved()) {
            return List.of();
        }
        return List.of(Finding.warning(
                "recovery-kit",
                "If this server is lost with its passphrase, so is every backup. Save GET /api/v1/recovery-kit somewhere else, then POST /api/v1/recovery-kit/confirm.",
                null));
    }

    private boolean isSaved() {
        return repository.keys().passphrases().stream()
                .anyMatch(passphrase ->
                        repository.records().find(TYPE, passphrase.slot().id()).isPresent());
    }

    private static String exports(StackedStore store) {
        return store.variables().entrySet().stream()
                .map(variable -> "    export " + variable.getKey() + "=" + forShell(variable.getValue()) + "\n")
                .collect(Collectors.joining());
    }

    private static String forShell(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
