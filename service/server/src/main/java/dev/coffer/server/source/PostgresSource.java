package dev.coffer.server.source;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.dump.Expect;
import dev.coffer.server.api.DatabaseTlsJson;
import dev.coffer.server.api.PostgresSourceJson;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dump by pg_dump or pg_dumpall. All of the job's text goes by libpq's variables, since a database's name in an
 * argument would be read as a connection string.
 */
final class PostgresSource implements Source {
    private static final int USUAL_PORT = 5432;
    private static final int CONNECT_SECONDS = 60;

    private final Address address;
    private final String user;
    private final @Nullable String password;
    private final @Nullable String database;
    private final DatabaseTlsJson tls;
    private final boolean custom;
    private final String caFile;

    PostgresSource(PostgresSourceJson json, AllowedHosts hosts, String caFile) {
        this.address = hosts.check(json.getHost(), json.getPort(), USUAL_PORT);
        this.user = Field.line("source.user", json.getUser());
        this.password = Field.password(json.getPassword());
        this.database = Field.optionalLine("source.database", json.getDatabase());
        this.tls = requireNonNullElse(json.getTls(), DatabaseTlsJson.PREFER);
        this.custom = json.getFormat() == PostgresSourceJson.FormatEnum.CUSTOM;
        this.caFile = caFile;
        if (custom && database == null) {
            throw Field.refusal(
                    "source.format", "can be custom only with a database, since pg_dumpall writes plain SQL.");
        }
    }

    @Override
    public Intake.Pulled pull(Intake intake) {
        // Compressed rows would hide what one dump shares with the last.
        return custom
                ? intake.dump(program("--format=custom", "--compress=0"), "", Expect.POSTGRES, ".dump")
                : intake.dump(program(), "", Expect.POSTGRES, ".sql");
    }

    /** By the program that dumps, which refuses a server newer than itself. */
    @Override
    public String test(Run run) {
        Program probe = database == null ? program("--roles-only") : program("--schema-only", "--exclude-schema=*");
        return "PostgreSQL at %s let %s in.%s"
                .formatted(
                        address,
                        probe,
                        Probe.versionIn(Probe.outputOf(probe, "", run), "-- Dumped from database version"));
    }

    private Program program(String... options) {
        Program program = Program.of(List.of(database == null ? "pg_dumpall" : "pg_dump", "--no-password"))
                .withArguments(List.of(options))
                .with("PGHOST", address.host())
                .with("PGPORT", String.valueOf(address.port()))
                .with("PGUSER", user)
                .with("PGAPPNAME", "coffer")
                .with("PGCONNECT_TIMEOUT", String.valueOf(CONNECT_SECONDS))
                .with("PGSSLMODE", tls == DatabaseTlsJson.VERIFY ? "verify-full" : tls.toString())
                .with("PGSSLROOTCERT", tls == DatabaseTlsJson.VERIFY ? caFile : Program.NO_FILE)
                // A job must not sign in with what the server's own account keeps in its home.
                .with("PGPASSFILE", Program.NO_FILE)
                .with("PGSSLCERT", Program.NO_FILE)
                .with("PGGSSENCMODE", "disable")
                .with("KRB5CCNAME", Program.NO_FILE);
        program = database == null ? program : program.with("PGDATABASE", database);
        return password == null ? program : program.withSecret("PGPASSWORD", password);
    }
}
