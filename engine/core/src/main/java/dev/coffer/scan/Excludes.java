package dev.coffer.scan;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The gitignore rules that count in one folder. The last that matches decides, and the job's own come last. */
final class Excludes {
    /** For all exclude files on the way to one folder. */
    static final int MAX_FILE_BYTES = 128 << 10;

    /** One line. */
    record Rule(Glob glob, boolean excludes) {
        /** Empty for a comment or a blank line. */
        static Optional<Rule> parse(String line) {
            int end = line.length();
            while (end > 0 && line.charAt(end - 1) == ' ' && !line.startsWith("\\", end - 2)) {
                end--;
            }
            if (end == 0 || line.startsWith("#")) {
                return Optional.empty();
            }
            boolean negated = line.startsWith("!");
            return Optional.of(new Rule(Glob.of(line.substring(negated ? 1 : 0, end)), !negated));
        }
    }

    /** Rules for paths relative to the folder at a depth. */
    private record Layer(int depth, List<Rule> rules) {}

    /** The one that outranks the others is first. */
    private final List<Layer> layers;

    private final int fileBytes;

    private Excludes(List<Layer> layers, int fileBytes) {
        this.layers = layers;
        this.fileBytes = fileBytes;
    }

    static Excludes of(List<String> lines) {
        return new Excludes(
                List.of(new Layer(
                        0,
                        lines.stream()
                                .flatMap(line -> Rule.parse(line).stream())
                                .toList())),
                0);
    }

    boolean hasRoomFor(long bytes) {
        return bytes <= MAX_FILE_BYTES - fileBytes;
    }

    /** With the lines of a file in a folder. One that is no pattern goes to {@code refused}. */
    Excludes with(EntryPath folder, byte[] file, Consumer<String> refused) {
        List<Rule> rules = new ArrayList<>();
        Spelling.of(ByteString.copyFrom(file))
                .replaceFirst("\\A\uFEFF", "")
                .lines()
                .forEach(line -> {
                    try {
                        Rule.parse(line).ifPresent(rules::add);
                    } catch (InvalidInputException e) {
                        refused.accept(e.getMessage());
                    }
                });
        List<Layer> more = new ArrayList<>(layers);
        more.add(1, new Layer(folder.names().size(), rules));
        return new Excludes(more, fileBytes + file.length);
    }

    boolean excludes(EntryPath path, boolean directory) {
        for (Layer layer : layers) {
            EntryPath relative = layer.depth() == 0
                    ? path
                    : new EntryPath(
                            path.names().subList(layer.depth(), path.names().size()));
            for (Rule rule : layer.rules().reversed()) {
                if (rule.glob().matches(relative, directory)) {
                    return rule.excludes();
                }
            }
        }
        return false;
    }
}
