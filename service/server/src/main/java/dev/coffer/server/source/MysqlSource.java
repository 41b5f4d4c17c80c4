package dev.coffer.server.source;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.dump.Expect;
import dev.coffer.server.api.DatabaseTlsJson;
import dev.coffer.server.api.MysqlSourceJson;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dump by mariadb-dump or, where that is not installed, by MySQL's mysqldump. */
final class MysqlSource implements Source {
    private static final int USUAL_PORT = 3306;
    private static final Program MARIADB_DUMP = Program.of(List.of("mariadb-dump"));
    private static final Program MYSQLDUMP = Program.of(List.of("mysqldump"));

    /** {@code --no-defaults} counts only as the first. Asking for tablespaces would need the PROCESS privilege. */
    private static final List<String> ALWAYS = List.of(
            "--no-defaults",
            "--single-transaction",
            "--no-tablespaces",
            "--default-character-set=utf8mb4",
            "--max-allowed-packet=1G");

    private final Address address;
    private final String user;
    private final @Nullable String password;
    private final @Nullable String database;
    private final DatabaseTlsJson tls;
    private final String caFile;

    MysqlSource(MysqlSourceJson json, AllowedHosts hosts, String caFile) {
        this.address = hosts.check(json.getHost(), json.getPort(), USUAL_PORT);
        this.user = Field.line("source.user", json.getUser());
        this.password = Field.password(json.getPassword());
        this.database = Field.optionalLine("source.database", json.getDatabase());
        this.tls = requireNonNullElse(json.getTls(), DatabaseTlsJson.PREFER);
        this.caFile = caFile;
    }

    @Override
    public Intake.Pulled pull(Intake intake) {
        // Under LOCK TABLES, a restore could not fill a table whose default reads a sequence.
        Program dump = program("--routines", "--triggers", "--events", "--hex-blob", "--skip-add-locks");
        return intake.dump(dump, "", Expect.MYSQL, ".sql");
    }

    @Override
    public String test(Run run) {
        Program probe = program("--no-data", "--no-create-info", "--skip-triggers");
        return "The database at %s let %s in.%s"
                .formatted(address, probe, Probe.versionIn(Probe.outputOf(probe, "", run), "-- Server version"));
    }

    private Program program(String... options) {
        boolean mariadb = MARIADB_DUMP.isInstalled() || !MYSQLDUMP.isInstalled();
        Program program = (mariadb ? MARIADB_DUMP : MYSQLDUMP)
                .withArguments(ALWAYS)
                .withArguments(List.of(options))
                // Without a protocol, `localhost` would mean a socket that the operator has not allowed.
                .withArguments(
                        address.isSocket()
                                ? List.of("--protocol=socket", "--socket=" + address.host())
                                : List.of("--protocol=tcp", "--host=" + address.host(), "--port=" + address.port()))
                .withArguments(mariadb ? mariadbTls() : mysqlTls())
                .withArguments(List.of("--user=" + user))
                .withArguments(database == null ? List.of("--all-databases") : List.of("--", database))
                // MySQL reads ~/.mylogin.cnf in spite of --no-defaults.
                .with("MYSQL_TEST_LOGIN_FILE", Program.NO_FILE);
        return password == null ? program : program.withSecret("MYSQL_PWD", password);
    }

    /** Unless it verifies, MariaDB's client goes on in the clear with a server that offers no TLS. */
    private List<String> mariadbTls() {
        return switch (tls) {
            case DISABLE -> List.of("--skip-ssl");
            case PREFER -> List.of("--ssl", "--skip-ssl-verify-server-cert");
            case REQUIRE, VERIFY -> List.of("--ssl-verify-server-cert", "--ssl-ca=" + caFile);
        };
    }

    private List<String> mysqlTls() {
        return switch (tls) {
            case DISABLE -> List.of("--ssl-mode=DISABLED");
            case PREFER -> List.of("--ssl-mode=PREFERRED");
            case REQUIRE -> List.of("--ssl-mode=REQUIRED");
            case VERIFY -> List.of("--ssl-mode=VERIFY_IDENTITY", "--ssl-ca=" + caFile);
        };
    }
}
