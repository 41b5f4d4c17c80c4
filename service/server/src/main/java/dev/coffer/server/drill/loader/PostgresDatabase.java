package dev.coffer.server.drill.loader;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import org.postgresql.copy.CopyIn;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** One scratch database, while a dump is loaded into it. After a failure the server drops it. */
final class PostgresDatabase {
    private static final byte[] END_OF_ROWS = "\\.\n".getBytes(US_ASCII);
    private static final String TABLES = """
            SELECT format('%I.%I', nspname, relname) FROM pg_class JOIN pg_namespace ns ON ns.oid = relnamespace
            WHERE relkind = 'r' AND nspname !~ '^pg_' AND nspname <> 'information_schema' ORDER BY 1""";

    private final PostgresAccount account;
    private final String name;
    private final BaseConnection session;

    PostgresDatabase(PostgresAccount account, String name, String dumpEncoding) throws SQLException {
        this.account = account;
        this.name = name;
        try (Connection managing = account.connectToManage()) {
            Sql.execute(
                    managing,
                    "CREATE DATABASE %s TEMPLATE template0 ENCODING '%s' LOCALE 'C'"
                            .formatted(name, dumpEncoding.equals("SQL_ASCII") ? dumpEncoding : "UTF8"));
            Sql.execute(managing, "REVOKE ALL ON DATABASE " + name + " FROM PUBLIC");
        }
        session = account.connect(name).unwrap(BaseConnection.class);
        execute("SET search_path = public");
    }

    void execute(String sql) throws SQLException {
        Sql.execute(session, sql);
    }

    /** Runs a {@code COPY ... FROM stdin;} with the rows that follow it. */
    void copy(String sql, String encoding, ByteInput input) throws IOException, SQLException {
        CopyIn copy = session.getCopyAPI().copyIn(sql.replaceFirst(";\\z", "") + " (ENCODING '" + encoding + "')");
        // The rest of the statement's own line.
        input.readLinePart();
        boolean atLineStart = true;
        while (true) {
            byte[] part = input.readLinePart();
            if (part.length == 0) {
                throw new Loader.Failure(Loader.BAD_DUMP, "The dump ends within the rows of " + sql);
            }
            if (atLineStart && Arrays.equals(part, END_OF_ROWS)) {
                copy.endCopy();
                return;
            }
            copy.writeToCopy(part, 0, part.length);
            atLineStart = part[part.length - 1] == '\n';
        }
    }

    /** Counts in a new session, which has none of the dump's settings. */
    void countAndDrop(String prefixOfNames) throws SQLException {
        if (session.getTransactionState() != TransactionState.IDLE) {
            throw new Loader.Failure(Loader.BAD_DUMP, "The dump ends within a transaction.");
        }
        session.close();
        try (Connection counting = account.connect(name)) {
            for (String table : Sql.column(counting, TABLES)) {
                Loader.count(prefixOfNames + table, Sql.countRows(counting, "ONLY " + table));
            }
        }
        try (Connection managing = account.connectToManage()) {
            PostgresAccount.drop(managing, name);
        }
    }
}
