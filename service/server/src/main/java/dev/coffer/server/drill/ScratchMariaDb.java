package dev.coffer.server.drill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.server.program.Program;
import dev.coffer.server.setup.DrillSettings;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The operator's scratch MariaDB, through the {@code mariadb} client, since a dump's strings may hold any bytes. */
final class ScratchMariaDb implements ScratchDatabase {
    private static final int MAX_TABLES_COUNTED = 50_000;
    private static final String PATTERN = PREFIX.replace("_", "\\_") + "%";
    private static final Pattern HARMLESS_GRANT =
            Pattern.compile("GRANT (USAGE ON \\*\\.\\*|[A-Z ,]+ ON `" + Pattern.quote(PATTERN) + "`\\.\\*) TO .*");

    /** The connection, a shutdown, memory, the disk, max_allowed_packet, and the rules for a binary log. */
    private static final Pattern SERVER_AT_FAULT =
            Pattern.compile("(?m)^ERROR (20\\d\\d|1053|1927|1037|1038|1041|1021|1030|1114|1153|1418|1419) ");

    private final DrillSettings.Server server;

    ScratchMariaDb(DrillSettings.Server server) {
        this.server = server;
    }

    @Override
    public void vet(Run run) {
        List<String> grants = query("SHOW GRANTS;", run);
        List<String> excess = grants.stream()
                .filter(grant -> !HARMLESS_GRANT.matcher(grant).matches())
                .toList();
        // What follows the grantee is a password's hash.
        excess.forEach(grant -> run.log("Too much: " + grant.replaceFirst(" IDENTIFIED .*", "")));
        if (!excess.isEmpty() || grants.stream().noneMatch(grant -> grant.contains(PATTERN))) {
            throw new WorkFailure(
                    "Nothing was loaded: the account in coffer.drills.mariadb must have ALL ON `%s`.* and no other privilege or role."
                            .formatted(PATTERN));
        }
    }

    @Override
    public void clear(Run run) {
        // A statement goes on after its client is killed, and would hold the drop up. The session may end meanwhile.
        String sessions = "SELECT id FROM information_schema.processlist WHERE id <> CONNECTION_ID();";
        for (String id : query(sessions, run)) {
            exchange("KILL " + Long.parseLong(id) + ";", run, line -> {});
        }
        String databases = "SELECT HEX(schema_name) FROM information_schema.schemata;";
        for (String hex : query(databases, run)) {
            String name = fromHex(hex);
            if (name.startsWith(PREFIX)) {
                query("SET foreign_key_checks = 0; " + opaque("DROP DATABASE " + quote(name)), run);
            }
        }
    }

    @Override
    public RowCounts load(Dump dump, String name, Run run) {
        query("CREATE DATABASE " + name + ";", run);
        MysqlScript script = new MysqlScript(name, run.progress());
        Exchange.Exit exit = Exchange.with(
                client("--database=" + name),
                run,
                input -> dump.readInto(bytes -> script.rewrite(bytes, input)),
                results -> results.transferTo(OutputStream.nullOutputStream()));
        if (exit.status() == 1 && !SERVER_AT_FAULT.matcher(exit.errors()).find()) {
            throw new BadDumpException(exit.errors());
        }
        requireSuccess(exit);
        return count(name, script, run);
    }

    private RowCounts count(String name, MysqlScript script, Run run) {
        List<String> tables = query("""
                SELECT HEX(table_schema), HEX(table_name) FROM information_schema.tables
                WHERE table_schema LIKE '%s%%' AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')
                ORDER BY table_schema, table_name;""".formatted(name), run);
        List<String> labels = new ArrayList<>();
        StringBuilder queries = new StringBuilder();
        for (String row : tables) {
            String database = fromHex(row.substring(0, row.indexOf('\t')));
            String table = fromHex(row.substring(row.indexOf('\t') + 1));
            labels.add(
                    script.originalOf(database).map(original -> original + ".").orElse("") + table);
            queries.append(opaque("SELECT COUNT(*) FROM " + quote(database) + "." + quote(table)));
        }
        List<String> rows = query(queries.toString(), run);
        RowCounts counts = new RowCounts();
        for (int i = 0; i < labels.size(); i++) {
            counts.add(labels.get(i), Long.parseLong(rows.get(i)));
        }
        return counts;
    }

    private List<String> query(String sql, Run run) {
        List<String> rows = new ArrayList<>();
        requireSuccess(exchange(sql, run, row -> {
            if (rows.size() == MAX_TABLES_COUNTED) {
                throw new WorkFailure("A drill can count the rows of " + MAX_TABLES_COUNTED + " tables, and no more.");
            }
            rows.add(row);
        }));
        return rows;
    }

    private Exchange.Exit exchange(String sql, Run run, Consumer<String> rows) {
        return Exchange.with(client(), run, input -> input.write(sql.getBytes(UTF_8)), Exchange.lines(rows));
    }

    private Program client(String... more) {
        List<String> command = new ArrayList<>(List.of(
                "mariadb",
                "--no-defaults",
                // Each of these two turns off the commands that reach a shell or a file. An old client fails on them.
                "--binary-mode",
                "--sandbox",
                "--local-infile=0",
                "--batch",
                "--raw",
                "--quick",
                "--skip-column-names",
                "--skip-reconnect",
                "--connect-timeout=10",
                "--max-allowed-packet=1G",
                "--default-character-set=utf8mb4",
                "--user=" + server.user()));
        command.addAll(
                server.socket() == null
                        ? List.of(
                                "--protocol=tcp",
                                "--host=" + server.host(),
                                "--port=" + requireNonNullElse(server.port(), 3306))
                        : List.of("--protocol=socket", "--socket=" + server.socket()));
        command.addAll(List.of(more));
        return Program.of(command).withSecret("MYSQL_PWD", server.currentPassword());
    }

    private static void requireSuccess(Exchange.Exit exit) {
        if (exit.status() != 0) {
            throw new WorkFailure("The server in coffer.drills.mariadb cannot be used. The task's log says why.");
        }
    }

    /** Keeps a statement with the dump's names in it from the client's own parser. */
    private static String opaque(String sql) {
        return "SET @sql = CONVERT(x'%s' USING utf8mb4); PREPARE step FROM @sql; EXECUTE step;\n"
                .formatted(HexFormat.of().formatHex(sql.getBytes(UTF_8)));
    }

    private static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    private static String fromHex(String hex) {
        return new String(HexFormat.of().parseHex(hex), UTF_8);
    }
}
