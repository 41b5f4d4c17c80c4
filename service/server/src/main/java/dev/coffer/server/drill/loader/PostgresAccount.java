package dev.coffer.server.drill.loader;

import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PreferQueryMode;

/**
 * The way into the scratch PostgreSQL.
 *
 * @param socketFolder empty for TCP
 */
public record PostgresAccount(String host, int port, String socketFolder, String user, String password) {
    public static final String HOST = "DRILL_HOST";
    public static final String PORT = "DRILL_PORT";
    public static final String SOCKET = "DRILL_SOCKET";
    public static final String USER = "DRILL_USER";
    public static final String PASSWORD = "DRILL_PASSWORD";

    private static final int MAX_LOGIN_SECONDS = 10;
    private static final int MAX_MANAGING_SECONDS = 300;

    static PostgresAccount fromEnvironment() {
        return new PostgresAccount(
                Loader.setting(HOST),
                Integer.parseInt(Loader.setting(PORT)),
                Loader.setting(SOCKET),
                Loader.setting(USER),
                Loader.setting(PASSWORD));
    }

    /** For making and dropping databases. No statement of a dump runs here. */
    public Connection connectToManage() throws SQLException {
        return connect("postgres", MAX_MANAGING_SECONDS);
    }

    public static void drop(Connection managing, String database) throws SQLException {
        // A dump can turn its database into a template, which cannot be dropped.
        if (Sql.column(managing, "SELECT datname FROM pg_database WHERE datistemplate")
                .contains(database)) {
            Sql.execute(managing, "ALTER DATABASE " + Sql.quote(database) + " IS_TEMPLATE false");
        }
        Sql.execute(managing, "DROP DATABASE " + Sql.quote(database) + " WITH (FORCE)");
    }

    Connection connect(String database) throws SQLException {
        return connect(database, 0);
    }

    @Override
    public String toString() {
        return user;
    }

    private Connection connect(String database, int maxSilentSeconds) throws SQLException {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host});
        source.setPortNumbers(new int[] {port});
        if (!socketFolder.isEmpty()) {
            source.setSocketFactory("org.newsclub.net.unix.AFUNIXSocketFactory$FactoryArg");
            source.setSocketFactoryArg(socketFolder + "/.s.PGSQL." + port);
            source.setSslMode("disable");
        }
        source.setDatabaseName(database);
        source.setApplicationName("coffer drill");
        source.setLoginTimeout(MAX_LOGIN_SECONDS);
        source.setSocketTimeout(maxSilentSeconds);
        source.setPreferQueryMode(PreferQueryMode.SIMPLE);
        // These outrank what an earlier dump may have set for the role.
        source.setOptions("-c search_path=pg_catalog -c default_transaction_read_only=off -c statement_timeout=0"
                + " -c lock_timeout=0 -c row_security=off -c synchronous_commit=off");
        return source.getConnection(user, password);
    }
}
