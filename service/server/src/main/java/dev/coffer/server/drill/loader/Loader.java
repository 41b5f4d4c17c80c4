package dev.coffer.server.drill.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.SQLException;

/** How a loader talks to the server: by lines of output, and its exit status. */
public final class Loader {
    /** The exit status that blames the dump. No other does. */
    public static final int BAD_DUMP = 65;

    static final int CANNOT_TELL = 70;
    private static final int MAX_TEXT_CHARS = 380;

    private Loader() {}

    /** Why a load ends early. */
    static final class Failure extends RuntimeException {
        private final int status;

        Failure(int status, String message) {
            super(message);
            this.status = status;
        }
    }

    interface Load {
        void run() throws IOException, SQLException;
    }

    static void exitAfter(Load load) {
        // Nothing else would end a long statement after the server was killed.
        var unused = ProcessHandle.current()
                .parent()
                .map(server -> server.onExit().thenRun(() -> exit(CANNOT_TELL, "The server has ended.")));
        try {
            load.run();
            System.exit(0);
        } catch (Failure e) {
            exit(e.status, String.valueOf(e.getMessage()));
        } catch (IOException | SQLException | RuntimeException e) {
            exit(CANNOT_TELL, e.toString());
        }
    }

    static void exit(int status, String reason) {
        System.err.println(oneLine(reason));
        Runtime.getRuntime().halt(status);
    }

    static String setting(String variable) {
        return requireNonNull(System.getenv(variable), variable);
    }

    static void count(String table, long rows) {
        print(rows + " " + table);
    }

    /** It must not begin with a digit. */
    static void notice(String text) {
        print(text);
    }

    private static void print(String line) {
        System.out.writeBytes((oneLine(line) + "\n").getBytes(UTF_8));
        System.out.flush();
    }

    private static String oneLine(String text) {
        return text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS)).replaceAll("\\p{Cc}", " ");
    }
}
