package dev.coffer.server.drill;

import com.google.protobuf.ByteString;
import dev.coffer.server.drill.loader.Loader;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.FileSystemUtils;

/** Runs a loader in a Java process of its own, where a dump can neither crash the server nor use up its memory. */
final class LoaderProcess {
    private static final Pattern COUNT = Pattern.compile("(\\d{1,18}) (.*)", Pattern.DOTALL);
    private static final List<String> JVM_FLAGS = List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData",
            // A crash report would put rows on the disk.
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "--enable-native-access=ALL-UNNAMED",
            "-Dstderr.encoding=UTF-8",
            "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
            "-Dslf4j.internal.verbosity=WARN");

    private final Class<?> main;
    private final long heapBytes;
    private final UnaryOperator<Program> settings;

    /** {@code settings} adds the variables that the loader reads. */
    LoaderProcess(Class<?> main, long heapBytes, UnaryOperator<Program> settings) {
        this.main = main;
        this.heapBytes = heapBytes;
        this.settings = settings;
    }

    /** {@code remedy} is told when the load fails for another reason than the dump. */
    RowCounts run(Run run, Exchange.Feed dump, String remedy) {
        RowCounts counts = new RowCounts();
        Exchange.Exit exit;
        try {
            // For the drivers' native libraries, which a killed process would leave behind.
            Path libraries = Files.createTempDirectory("coffer-loader-");
            try {
                exit = Exchange.with(program(libraries), run, dump, Exchange.lines(line -> take(line, counts, run)));
            } finally {
                FileSystemUtils.deleteRecursively(libraries);
            }
        } catch (IOException e) {
            throw new WorkFailure("Loading needs a temporary folder for a library. " + e.getMessage(), e);
        }
        if (exit.status() == Loader.BAD_DUMP) {
            throw new BadDumpException(exit.errors());
        }
        if (exit.status() != 0) {
            throw new WorkFailure("The load could not be finished, which says nothing about the dump. " + remedy);
        }
        return counts;
    }

    private Program program(Path libraries) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_FLAGS);
        command.add("-Xmx" + (heapBytes >> 20) + "m");
        command.add("-Djava.io.tmpdir=" + libraries);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return settings.apply(Program.of(command));
    }

    private static void take(String line, RowCounts counts, Run run) {
        Matcher count = COUNT.matcher(line);
        if (count.matches()) {
            counts.add(count.group(2), Long.parseLong(count.group(1)));
        } else {
            run.log(line);
            run.progress().notice(ByteString.EMPTY, line);
        }
    }
}
