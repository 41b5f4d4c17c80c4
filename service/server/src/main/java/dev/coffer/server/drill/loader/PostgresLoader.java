package dev.coffer.server.drill.loader;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Encoding;

/** Loads a script of pg_dump, pg_dumpall or pg_restore. Each database in it gets a scratch database of its own. */
public final class PostgresLoader {
    public static final String DATABASE = "DRILL_DATABASE";

    private static final String OF_THE_CLUSTER =
            "(DATABASE|ROLE|USER(?! MAPPING)|TABLESPACE|EVENT TRIGGER|PUBLICATION|SUBSCRIPTION|POLICY) ";

    /** What needs the original's roles or objects, or a superuser, and holds no rows. Safety does not rest on it. */
    private static final Pattern LEFT_OUT = Pattern.compile(String.join(
            "|",
            "(CREATE|ALTER|COMMENT ON) " + OF_THE_CLUSTER,
            "(GRANT|REVOKE|DROP|SECURITY LABEL|ALTER DEFAULT PRIVILEGES|COMMENT ON (EXTENSION|SCHEMA)) ",
            "ALTER .* OWNER TO \\S+ $",
            "ALTER .* (FORCE ROW LEVEL SECURITY|DROP DEFAULT|DROP CONSTRAINT (IF EXISTS )?\\S+) $",
            "CREATE SCHEMA PUBLIC $",
            "SELECT PG_CATALOG \\. LO_UNLINK ",
            "UPDATE PG_CATALOG \\. PG_DATABASE ",
            "(RE)?SET (SESSION AUTHORIZATION|ROLE|DEFAULT_TABLESPACE|DEFAULT_TRANSACTION_READ_ONLY|\\w+_TIMEOUT) "));

    private static final Pattern SET_ENCODING = Pattern.compile("SET client_encoding = '(\\w{1,20})';");
    private static final Pattern COPY = Pattern.compile("COPY .* FROM STDIN $");
    private static final Pattern IGNORED_COMMAND = Pattern.compile("\\\\(restrict|unrestrict|encoding) \\w+\\s*");
    private static final Pattern CONNECT =
            Pattern.compile("\\\\connect (?:-reuse-previous=on \"dbname='(.*)'\"|(.*?))\\s*");

    /** Connection, resources, the operator, the system, and a bug in the server. */
    private static final Pattern SERVER_AT_FAULT = Pattern.compile("(08|53|57|58|XX)...");

    private final PostgresAccount account = PostgresAccount.fromEnvironment();
    private final ByteInput input = new ByteInput(System.in);
    private String original = "";
    private String encoding = "UTF8";
    private boolean lacksExtension;
    private @Nullable PostgresDatabase database;

    private PostgresLoader() {}

    public static void main(String[] args) {
        Loader.exitAfter(() -> new PostgresLoader().load());
    }

    private void load() throws IOException, SQLException {
        SqlScript script = new SqlScript(input, SqlScript.Dialect.POSTGRES);
        for (SqlScript.Statement statement = script.next(); statement != null; statement = script.next()) {
            String sql = Encoding.getDatabaseEncoding(
                            encoding.equals("SQL_ASCII") && statement.text().isValidUtf8() ? "UTF8" : charsetName())
                    .decode(statement.text().toByteArray());
            Matcher setEncoding = SET_ENCODING.matcher(sql);
            if (setEncoding.matches()) {
                encoding = setEncoding.group(1);
            } else if (sql.startsWith("\\")) {
                command(sql, statement.line());
            } else if (!statement.begins(LEFT_OUT)) {
                run(statement, sql);
            }
        }
        finishDatabase();
    }

    /** SQL_ASCII is any bytes, and Latin-1 keeps them apart. */
    private String charsetName() {
        return encoding.equals("SQL_ASCII") ? "LATIN1" : encoding;
    }

    private void command(String command, long line) throws SQLException {
        Matcher connect = CONNECT.matcher(command);
        if (connect.matches()) {
            String name = requireNonNullElse(connect.group(1), connect.group(2));
            if (!name.equals(original)) {
                finishDatabase();
                original = name;
            }
        } else if (!IGNORED_COMMAND.matcher(command).matches()) {
            throw new Loader.Failure(Loader.BAD_DUMP, "Line " + line + ": a drill does not run " + command);
        }
    }

    private void run(SqlScript.Statement statement, String sql) throws IOException, SQLException {
        if (database == null) {
            database = new PostgresDatabase(account, Loader.setting(DATABASE), encoding);
        }
        try {
            if (statement.begins(COPY)) {
                database.copy(sql, encoding, input);
            } else {
                database.execute(sql);
            }
        } catch (SQLException e) {
            if (statement.outline().startsWith("CREATE EXTENSION ")) {
                // Many, such as pg_stat_statements, have no part in any table.
                lacksExtension = true;
                Loader.notice("An extension was left out. " + e.getMessage());
                return;
            }
            boolean unsure = lacksExtension
                    || SERVER_AT_FAULT.matcher(String.valueOf(e.getSQLState())).matches();
            throw new Loader.Failure(
                    unsure ? Loader.CANNOT_TELL : Loader.BAD_DUMP, "Line " + statement.line() + ": " + e.getMessage());
        }
    }

    private void finishDatabase() throws SQLException {
        if (database != null) {
            database.countAndDrop(original.isEmpty() ? "" : original + ".");
            database = null;
        }
        lacksExtension = false;
    }
}
