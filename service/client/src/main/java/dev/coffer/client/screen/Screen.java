package dev.coffer.client.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.encoding.Json;
import dev.coffer.progress.Progress;
import dev.coffer.tree.SafeText;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The user's output, in UTF-8. No name from a backup can act on a terminal. Safe for many threads. */
public final class Screen {
    /** Whoever read the output has had enough, as {@code head} does, or its disk is full. */
    public static final class ClosedException extends UncheckedIOException {
        ClosedException(IOException cause) {
            super(cause);
        }
    }

    private final boolean json;
    private final boolean quiet;
    private final OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    private final PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    private String status = "";

    public Screen(boolean json, boolean quiet) {
        this.json = json;
        this.quiet = quiet;
    }

    /** The launcher tells, since Java knows only of all three streams together. */
    public static boolean isTerminal(String stream) {
        return Optional.ofNullable(System.getProperty("coffer." + stream + "-is-terminal"))
                .map(Boolean::valueOf)
                .orElseGet(Screen::hasConsole);
    }

    public OutputStream bytes() {
        return out;
    }

    /** One item of a result: as it is for a program, or in words for a person. */
    public void show(Object value, Supplier<String> words) {
        print(json ? new String(Json.encode(value), UTF_8) : SafeText.ofMessage(words.get()));
    }

    public void heading(String words) {
        if (!json && !quiet) {
            print(SafeText.ofMessage(words));
        }
    }

    public void summary(Object value, Supplier<String> words) {
        if (json || !quiet) {
            show(value, words);
        }
    }

    public synchronized void print(String line) {
        try {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw closed(e);
        }
    }

    /** Throws if any of the output was not taken. */
    public synchronized void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw closed(e);
        }
    }

    public synchronized void say(@Nullable String message) {
        String shown = status;
        setStatus("");
        err.println("coffer: " + SafeText.ofMessage(String.valueOf(message)));
        setStatus(shown);
    }

    public void notice(String message) {
        if (!quiet) {
            say(message);
        }
    }

    public void tell(Progress.Notes problems, Progress.Notes notices) {
        list(notices, this::notice);
        list(problems, this::say);
    }

    public boolean showsProgress() {
        return !quiet && isTerminal("errors");
    }

    /** Writes over the last with spaces, which every terminal understands. */
    synchronized void setStatus(String line) {
        if (!line.equals(status)) {
            err.print("\r" + StringUtils.rightPad(line, status.length()) + (line.isEmpty() ? "\r" : ""));
            status = line;
        }
    }

    public ClosedException closed(IOException cause) {
        if (!String.valueOf(cause.getMessage()).contains("pipe")) {
            say("The output is not complete: " + cause.getMessage() + ".");
        }
        return new ClosedException(cause);
    }

    @SuppressWarnings("SystemConsoleNull") // The launcher for Windows asks for the console that is null in a pipe.
    private static boolean hasConsole() {
        return System.console() != null;
    }

    private static void list(Progress.Notes notes, Consumer<String> line) {
        notes.first().forEach(note -> line.accept((note.path().isEmpty() ? "" : note.path() + ": ") + note.message()));
        if (notes.count() > notes.first().size()) {
            line.accept("And " + (notes.count() - notes.first().size()) + " more.");
        }
    }
}
