package dev.coffer.client.backup;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Selection;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The paths of a backup, with their links resolved.
 *
 * @param top the folder that becomes the snapshot's
 */
record Roots(Path top, List<Path> paths) {
    static Roots of(List<String> typed) {
        List<Path> paths = typed.stream().map(Roots::resolve).toList();
        Path top = Files.isDirectory(paths.getFirst())
                ? paths.getFirst()
                : paths.getFirst().getParent();
        while (top != null && !holdsAll(top, paths)) {
            top = top.getParent();
        }
        if (top == null) {
            throw new InvalidInputException(
                    "The paths are on different drives. Back each drive up to a job of its own.");
        }
        return new Roots(top, paths);
    }

    Selection selection() {
        return new Selection(paths.stream()
                .map(path -> EntryPath.of(withSlashes(top.relativize(path))))
                .toList());
    }

    /** A pattern's leading slash is the top. One that people wrote from the file system's root means the same place. */
    String fromTop(String pattern) {
        return pattern.replaceFirst("^(!?)" + Pattern.quote(withSlashes(top)) + "/", "$1/");
    }

    /** Begins to add the sizes up, with no regard to excludes. The result is zero until it is done. */
    LongSupplier measure() {
        CompletableFuture<Long> sum = CompletableFuture.supplyAsync(
                () -> paths.stream().mapToLong(Roots::sizeOf).sum(),
                Thread.ofPlatform().daemon()::start);
        return () -> sum.getNow(0L);
    }

    private static long sizeOf(Path path) {
        LongAdder bytes = new LongAdder();
        Uncheck.get(() -> Files.walkFileTree(path, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                bytes.add(attributes.isRegularFile() ? attributes.size() : 0);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        }));
        return bytes.sum();
    }

    private static boolean holdsAll(Path folder, List<Path> paths) {
        return paths.stream().allMatch(path -> path.startsWith(folder));
    }

    private static String withSlashes(Path path) {
        return path.toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    private static Path resolve(String typed) {
        try {
            // To Java, no path at all is the working folder. Here it is a variable that was not set.
            if (typed.isEmpty()) {
                throw new NoSuchFileException(typed);
            }
            Path real = Path.of(typed).toRealPath();
            if (!Files.isDirectory(real) && !Files.isRegularFile(real)) {
                throw new InvalidInputException(
                        Spelling.quote(typed)
                                + " is neither a folder nor a file. To store its bytes: coffer backup JOB --name NAME - < PATH");
            }
            return real;
        } catch (IOException | InvalidPathException e) {
            throw new InvalidInputException(
                    Spelling.quote(typed)
                            + " does not exist, or cannot be reached. To run a command, give --name before `--`.",
                    e);
        }
    }
}
