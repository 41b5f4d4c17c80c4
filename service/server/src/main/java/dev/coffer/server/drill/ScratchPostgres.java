package dev.coffer.server.drill;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.server.drill.loader.PostgresAccount;
import dev.coffer.server.drill.loader.PostgresLoader;
import dev.coffer.server.drill.loader.Sql;
import dev.coffer.server.program.Program;
import dev.coffer.server.setup.DrillSettings;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The operator's scratch PostgreSQL. No psql is involved, so a dump has no client commands to abuse. */
final class ScratchPostgres implements ScratchDatabase {
    private static final long HEAP_BYTES = 512 << 20;
    private static final int DEFAULT_PORT = 5432;
    private static final String OWN_DATABASES =
            "SELECT datname FROM pg_database WHERE pg_get_userbyid(datdba) = session_user";
    private static final String EXCESS_RIGHTS = """
            SELECT fault FROM pg_roles me, LATERAL (VALUES
                (rolsuper, 'is a superuser'),
                (rolcreaterole, 'has CREATEROLE'),
                (rolreplication, 'has REPLICATION'),
                (EXISTS (SELECT FROM pg_auth_members WHERE member = me.oid), 'is a member of another role'),
                (NOT rolcreatedb, 'lacks CREATEDB')) checks (found, fault)
            WHERE rolname = session_user AND found""";

    private final DrillSettings.Server server;

    ScratchPostgres(DrillSettings.Server server) {
        this.server = server;
    }

    @Override
    public void vet(Run run) {
        try (Connection connection = account().connectToManage()) {
            List<String> faults = new ArrayList<>(Sql.column(connection, EXCESS_RIGHTS));
            if (!Sql.column(connection, OWN_DATABASES).stream().allMatch(name -> name.startsWith(PREFIX))) {
                faults.add("owns a database that no drill made");
            }
            if (!faults.isEmpty()) {
                throw new WorkFailure(
                        "Nothing was loaded: the role in coffer.drills.postgres %s. It must have LOGIN, CREATEDB and no more."
                                .formatted(String.join(" and ", faults)));
            }
        } catch (SQLException e) {
            throw unusable(e, run);
        }
    }

    @Override
    public void clear(Run run) {
        try (Connection connection = account().connectToManage()) {
            for (String name : Sql.column(connection, OWN_DATABASES)) {
                if (name.startsWith(PREFIX)) {
                    PostgresAccount.drop(connection, name);
                }
            }
        } catch (SQLException e) {
            throw unusable(e, run);
        }
    }

    @Override
    public RowCounts load(Dump dump, String name, Run run) {
        PostgresAccount account = account();
        LoaderProcess loader = new LoaderProcess(
                PostgresLoader.class,
                HEAP_BYTES,
                program -> program.with(PostgresLoader.DATABASE, name)
                        .with(PostgresAccount.HOST, account.host())
                        .with(PostgresAccount.PORT, Integer.toString(account.port()))
                        .with(PostgresAccount.SOCKET, account.socketFolder())
                        .with(PostgresAccount.USER, account.user())
                        .withSecret(PostgresAccount.PASSWORD, account.password()));
        return loader.run(
                run,
                input -> writeScript(dump, input, run),
                "The task's log has the cause. Check the server in coffer.drills.postgres.");
    }

    private static void writeScript(Dump dump, OutputStream script, Run run) throws IOException {
        if (dump.kind() == Dump.Kind.POSTGRES_TEXT) {
            dump.readInto(bytes -> bytes.transferTo(script));
            return;
        }
        String format = dump.kind() == Dump.Kind.POSTGRES_TAR ? "tar" : "custom";
        // With no database named, pg_restore only prints.
        Program unpack = Program.of(List.of("pg_restore", "--format=" + format, "--file=-"))
                .with("LC_ALL", "C");
        Exchange.Exit exit;
        try {
            exit = Exchange.with(unpack, run, input -> feedArchive(dump, input), sql -> sql.transferTo(script));
        } catch (UncheckedIOException loaderEnded) {
            throw loaderEnded.getCause();
        }
        if (exit.errors().matches("(?s).*(unsupported version|does not support compression|not supported).*")) {
            throw new WorkFailure("The server's pg_restore cannot read this archive. Install a newer one.");
        }
        if (exit.status() != 0) {
            throw new BadDumpException(exit.errors());
        }
    }

    private static void feedArchive(Dump dump, OutputStream input) {
        try (input) {
            dump.readInto(bytes -> bytes.transferTo(input));
        } catch (IOException stoppedReading) {
            // pg_restore stops when it has all that the table of contents lists, and its exit tells if it had.
        }
    }

    private PostgresAccount account() {
        return new PostgresAccount(
                requireNonNullElse(server.host(), "localhost"),
                requireNonNullElse(server.port(), DEFAULT_PORT),
                requireNonNullElse(server.socket(), ""),
                server.user(),
                server.currentPassword());
    }

    private static WorkFailure unusable(SQLException cause, Run run) {
        run.log(cause.getMessage() + (cause.getCause() == null ? "" : " " + cause.getCause()));
        return new WorkFailure("The server in coffer.drills.postgres cannot be used. The task's log says why.");
    }
}
