package dev.coffer.server.recover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.error.SetupException;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStreamReader;

/** The user's terminal. Java's console is of no use here: it is gone as soon as the output is redirected. */
final class Terminal {
    private static final File DEVICE = new File("/dev/tty");

    private Terminal() {}

    /** The launcher tells. */
    static boolean getsTheOutput() {
        return Boolean.getBoolean("coffer.output-is-terminal");
    }

    static String askPassphrase() throws IOException {
        try (BufferedReader keys = new BufferedReader(new InputStreamReader(new FileInputStream(DEVICE), UTF_8))) {
            Thread restore = new Thread(() -> set("echo"));
            Runtime.getRuntime().addShutdownHook(restore);
            set("-echo");
            System.err.print("Passphrase: ");
            String typed = keys.readLine();
            System.err.println();
            set("echo");
            Runtime.getRuntime().removeShutdownHook(restore);
            return requireNonNullElse(typed, "");
        } catch (FileNotFoundException noTerminal) {
            throw cannotAsk(noTerminal);
        }
    }

    private static void set(String mode) {
        try {
            if (new ProcessBuilder("stty", mode)
                            .redirectInput(DEVICE)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    != 0) {
                throw new IOException("stty failed");
            }
        } catch (IOException e) {
            throw cannotAsk(e);
        }
    }

    private static SetupException cannotAsk(IOException cause) {
        return new SetupException(
                "There is no terminal to ask for the passphrase. Set COFFER_PASSPHRASE or COFFER_PASSPHRASE_FILE, or give --passphrase-file.",
                cause);
    }
}
