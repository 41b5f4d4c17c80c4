package dev.coffer.server.source;

import dev.coffer.dump.Expect;
import dev.coffer.files.AllowedPaths;
import dev.coffer.files.Status;
import dev.coffer.server.api.SqliteSourceJson;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.util.List;

/** A dump of a SQLite file that may be in use. */
final class SqliteSource implements Source {
    /** One read transaction. Applications tell their schema by the two numbers, which {@code .dump} leaves out. */
    private static final String DUMP = """
            .timeout 60000
            BEGIN;
            SELECT 'PRAGMA user_version=' || user_version || ';' FROM pragma_user_version WHERE user_version;
            SELECT 'PRAGMA application_id=' || application_id || ';' FROM pragma_application_id WHERE application_id;
            .dump --preserve-rowids
            COMMIT;
            """;

    /** Prints a query for each table, which names it if it has text with a NUL. A virtual table's rows are in other tables. */
    private static final String FIND_NUL = """
            .timeout 60000
            SELECT printf('SELECT %Q FROM "%w" WHERE %s LIMIT 1;', t.name, t.name,
                '1 IN (' || group_concat(printf('typeof("%w") = ''text'' AND instr("%w", char(0)) > 0', c.name, c.name)) || ')')
            FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.rootpage > 0 GROUP BY t.name;
            """;

    private static final int MAX_QUERY_BYTES = 8 << 20;

    private static final String COUNT_TABLES = """
            .timeout 10000
            SELECT count(*) FROM sqlite_master WHERE type = 'table';
            """;

    private final AllowedPaths allowed;
    private final String path;

    SqliteSource(SqliteSourceJson json, AllowedPaths allowed) {
        this.allowed = allowed;
        this.path = Field.allowedPath("source.path", json.getPath(), allowed);
    }

    @Override
    public Intake.Pulled pull(Intake intake) {
        refuseTextWithNul(intake.run());
        return intake.dump(program(), DUMP, Expect.SQLITE, ".sql");
    }

    @Override
    public String test(Run run) {
        return "The database can be read. Tables: " + Probe.outputOf(program(), COUNT_TABLES, run) + ".";
    }

    /** {@code .dump} would cut such text short, and say nothing. */
    private void refuseTextWithNul(Run run) {
        String queries = Probe.outputOf(program(), FIND_NUL, run, MAX_QUERY_BYTES);
        String tables = Probe.outputOf(program(), ".timeout 60000\n" + queries + "\n", run);
        if (!tables.isEmpty()) {
            throw new WorkFailure(
                    "A dump would lose text after a NUL character in these tables: %s. Have a named command copy the file with .backup instead."
                            .formatted(String.join(", ", tables.lines().toList())));
        }
    }

    /** An absolute path is neither an option nor a URI. {@code -nofollow} refuses a link that was put there since. */
    private Program program() {
        return Program.of(List.of(
                "sqlite3",
                "-init",
                "/dev/null",
                "-batch",
                "-bail",
                "-readonly",
                "-safe",
                "-nofollow",
                allowed.realPath(path, Status.Type.FILE)));
    }
}
