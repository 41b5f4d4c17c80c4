package dev.coffer.server.source;

import dev.coffer.dump.Expect;
import dev.coffer.files.AllowedPaths;
import dev.coffer.files.Status;
import dev.coffer.server.api.SqliteSourceJson;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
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
        return intake.dump(program(), DUMP, Expect.SQLITE, ".sql");
    }

    @Override
    public String test(Run run) {
        return "The database can be read. Tables: " + Probe.outputOf(program(), COUNT_TABLES, run) + ".";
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
