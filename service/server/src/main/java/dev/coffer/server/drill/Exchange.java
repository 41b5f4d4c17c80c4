package dev.coffer.server.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.concurrent.Background;
import dev.coffer.server.drill.loader.ByteInput;
import dev.coffer.server.program.Child;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Writes to a program while it reads from it, so that neither waits for the other. */
final class Exchange {
    private Exchange() {}

    interface Feed {
        void writeTo(OutputStream input) throws IOException;
    }

    /**
     * How a program ended.
     *
     * @param errors its last messages, which may quote rows
     */
    record Exit(int status, String errors) {}

    /** {@code output} runs on the calling thread, and reads to the end. If either side fails, the program is killed. */
    static Exit with(Program program, Run run, Feed feed, Dump.Sink output) {
        CompletableFuture<Boolean> fed = CompletableFuture.completedFuture(true);
        try (Child child = program.start(run)) {
            // A pipe would hold a virtual thread's carrier.
            fed = CompletableFuture.supplyAsync(
                    () -> feed(child, feed),
                    work -> Thread.ofPlatform().name("drill-feed").daemon().start(work));
            output.take(child.output());
            int status = child.awaitExit();
            boolean whole = Background.await(fed);
            run.progress().throwIfCancelled();
            if (status == 0 && !whole) {
                throw new WorkFailure(program + " ended before it had read all of its input.");
            }
            return new Exit(status, status == 0 ? "" : child.lastErrors());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Background.awaitEnd(fed);
        }
    }

    static Dump.Sink lines(Consumer<String> visitor) {
        return output -> {
            ByteInput input = new ByteInput(output);
            while (input.peek() >= 0) {
                visitor.accept(new String(input.readLinePart(), UTF_8).replaceFirst("\r?\n\\z", ""));
            }
        };
    }

    /** False if the program stopped reading, for which its exit gives the reason. */
    private static boolean feed(Child child, Feed feed) {
        try {
            OutputStream input = child.input();
            feed.writeTo(input);
            input.close();
            return true;
        } catch (IOException brokenPipe) {
            return false;
        } catch (RuntimeException | Error e) {
            // It must not take a part for the whole.
            child.close();
            throw e;
        }
    }
}
