package dev.coffer.client.backup;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Selection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The paths of a backup, with their links resolved.
 *
 * @param top the folder that becomes the snapshot's
 * @param typed each of the paths as the user gave it
 */
record Roots(Path top, List<Path> paths, List<String> typed) {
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
        return new Roots(top, paths, typed);
    }

    Selection selection() {
        return new Selection(paths.stream()
                .map(path -> EntryPath.of(withSlashes(top.relativize(path))))
                .toList());
    }

    /** A pattern's leading slash is the top. People also begin one with a path of the backup, or with {@code ./}. */
    String fromTop(String pattern) {
        String sign = pattern.startsWith("!") ? "!" : "";
        String place = pattern.substring(sign.length());
        for (int i = 0; i < paths.size(); i++) {
            Path given = Path.of(typed.get(i));
            for (Path start : List.of(paths.get(i), given.toAbsolutePath().normalize(), given)) {
                // A relative start may as well be a folder under the top.
                if (place.startsWith(withSlashes(start) + "/")
                        && (start.isAbsolute() || !Files.exists(top.resolve(start)))) {
                    return sign
                            + ("/" + withSlashes(top.relativize(paths.get(i)))
                                            + place.substring(withSlashes(start).length()))
                                    .replaceFirst("^//", "/");
                }
            }
        }
        return sign + place.replaceFirst("^(\\.|" + Pattern.quote(withSlashes(top)) + ")/", "/");
    }

    /** The scan's own check sees only the sum, in which one disk that is not mounted would be lost. */
    void refuseAnyEmpty() {
        for (Path path : paths.size() > 1 ? paths : List.<Path>of()) {
            if (hasOnlyFolders(path)) {
                throw new IncompleteInputException(
                        Spelling.quote(path.toString())
                                + " has nothing to back up: its disk may not be mounted. If it is meant to be empty, give --allow-empty.");
            }
        }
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

    private static boolean hasOnlyFolders(Path path) {
        try (Stream<Path> all = Files.walk(path)) {
            return all.allMatch(found -> Files.isDirectory(found, LinkOption.NOFOLLOW_LINKS));
        } catch (IOException | UncheckedIOException e) {
            // The scan meets the same failure, and reports it.
            return false;
        }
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
                            + " does not exist, cannot be reached, or has a path that is not UTF-8. To run a command, give --name before `--`.",
                    e);
        }
    }
}
