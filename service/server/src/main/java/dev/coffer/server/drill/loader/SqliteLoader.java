package dev.coffer.server.drill.loader;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;

/**
 * Loads SQLite's {@code .dump}, or checks a database file. The library has none of the shell's commands, functions and
 * virtual tables, some of which reach files even in the shell's safe mode.
 */
public final class SqliteLoader {
    /** Empty for a database in memory. */
    public static final String FOLDER = "DRILL_FOLDER";

    public static final String MAX_MEMORY = "DRILL_MAX_MEMORY";
    public static final String IS_FILE = "DRILL_IS_FILE";

    /** All that {@code .dump} and the SQLite source write. Other pragmas could move temporary files. */
    private static final Pattern ALLOWED = Pattern.compile("(CREATE|INSERT|DELETE|ANALYZE|BEGIN|COMMIT) "
            + "|PRAGMA (FOREIGN_KEYS|WRITABLE_SCHEMA) = (ON|OFF) $"
            + "|PRAGMA (USER_VERSION|APPLICATION_ID) = (- )?\\d+ $");

    /** SQLITE_NOMEM, SQLITE_IOERR, SQLITE_FULL, SQLITE_CANTOPEN and SQLITE_TOOBIG. */
    private static final Set<Integer> NOT_THE_DUMPS_FAULT = Set.of(7, 10, 13, 14, 18);

    private static final long JVM_GROWTH_BYTES = 32 << 20;
    private static final int WATCH_MILLIS = 10;
    private static final int WAL_FLAGS_OFFSET = 18;

    private SqliteLoader() {}

    public static void main(String[] args) {
        Loader.exitAfter(SqliteLoader::load);
    }

    private static void load() throws IOException, SQLException {
        String folder = Loader.setting(FOLDER);
        long maxMemory = Long.parseLong(Loader.setting(MAX_MEMORY));
        boolean isFile = Boolean.parseBoolean(Loader.setting(IS_FILE));
        Path file = folder.isEmpty() ? null : Path.of(folder, "database");
        if (isFile && file != null) {
            Files.copy(System.in, file);
        }
        try (SQLiteConnection database =
                JDBC.createConnection(JDBC.PREFIX + (file == null ? ":memory:" : file.toUri()), new Properties())) {
            // This also stops VACUUM INTO.
            database.setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, isFile && file == null ? 1 : 0);
            Sql.execute(
                    database,
                    file == null ? "PRAGMA temp_store = MEMORY" : "PRAGMA temp_store_directory = " + Sql.quote(folder));
            limitMemory(maxMemory);
            try {
                if (isFile && file == null) {
                    database.deserialize("main", readDatabase(maxMemory));
                }
                if (isFile) {
                    checkPages(database);
                } else {
                    runScript(database);
                }
                count(database);
            } catch (SQLException e) {
                throw failure("", e);
            }
        }
    }

    private static void runScript(SQLiteConnection database) throws IOException {
        SqlScript script = new SqlScript(new ByteInput(System.in), SqlScript.Dialect.SQLITE);
        for (SqlScript.Statement statement = script.next(); statement != null; statement = script.next()) {
            String where = "Line " + statement.line() + ": ";
            String sql = statement.text().toStringUtf8();
            if (!statement.begins(ALLOWED)) {
                throw new Loader.Failure(Loader.BAD_DUMP, where + "a drill does not run " + sql);
            }
            // Only a prepared statement is sure to be one statement, and none of the driver's own commands.
            try (PreparedStatement prepared = database.prepareStatement(sql)) {
                prepared.execute();
            } catch (SQLException e) {
                throw failure(where, e);
            }
        }
    }

    private static byte[] readDatabase(long maxMemory) throws IOException {
        byte[] bytes = System.in.readNBytes((int) Math.min(maxMemory, 1 << 30));
        if (System.in.read() >= 0) {
            throw new Loader.Failure(Loader.CANNOT_TELL, "The database is too large to be checked in memory.");
        }
        if (bytes.length > WAL_FLAGS_OFFSET + 1) {
            // A database in memory cannot have a write-ahead log.
            Arrays.fill(bytes, WAL_FLAGS_OFFSET, WAL_FLAGS_OFFSET + 2, (byte) 1);
        }
        return bytes;
    }

    private static void checkPages(SQLiteConnection database) throws SQLException {
        String finding = Sql.column(database, "PRAGMA integrity_check(1)").getFirst();
        if (!finding.equals("ok")) {
            throw new Loader.Failure(Loader.BAD_DUMP, finding);
        }
    }

    /** A virtual table keeps its rows in ordinary ones. */
    private static void count(SQLiteConnection database) throws SQLException {
        for (String table : Sql.column(database, """
                SELECT name FROM main.sqlite_schema
                WHERE type = 'table' AND rootpage > 0 AND name NOT GLOB 'sqlite_*' ORDER BY name""")) {
            Loader.count(table, Sql.countRows(database, "main." + Sql.quote(table)));
        }
    }

    /** The driver's SQLite is built without the accounting that its own heap limit needs. */
    private static void limitMemory(long maxBytes) {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long limit = system.getCommittedVirtualMemorySize() + JVM_GROWTH_BYTES + maxBytes;
        Thread.ofPlatform().daemon().start(() -> {
            while (system.getCommittedVirtualMemorySize() <= limit) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WATCH_MILLIS));
            }
            Loader.exit(Loader.CANNOT_TELL, "The load needs more than " + maxBytes + " bytes of memory.");
        });
    }

    private static Loader.Failure failure(String where, SQLException cause) {
        // The module, function or collation is one that the application brings along.
        boolean lacking = String.valueOf(cause.getMessage()).matches("(?s).*\\(no such (module|function|collation).*");
        return new Loader.Failure(
                lacking || NOT_THE_DUMPS_FAULT.contains(cause.getErrorCode()) ? Loader.CANNOT_TELL : Loader.BAD_DUMP,
                where + cause.getMessage());
    }
}
