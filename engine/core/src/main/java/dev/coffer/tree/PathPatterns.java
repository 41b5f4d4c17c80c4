package dev.coffer.tree;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import dev.coffer.progress.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Paths that each start at the top of a snapshot, and may have {@code *}, {@code ?} and {@code **}. They choose what is
 * destroyed, so they take less for a pattern than {@link Glob} does: a lone name is not looked for in every folder, and
 * brackets are plain. Safe for many threads.
 */
public final class PathPatterns {
    public static final PathPatterns NONE = new PathPatterns(List.of());

    private static final int MAX_PATHS = 1000;
    private static final int MAX_CHARS = 64 << 10;
    private static final int MIN_ABBREVIATED_CHARS = 1000;
    private static final Pattern ESCAPE_OR_PLAIN = Pattern.compile("\\\\[*?\\[\\]\\\\]|[\\[\\\\]");
    private static final Pattern NOT_ALWAYS_PRINTED_AS_IS = Pattern.compile("(?:\uFFFD..|[^A-Za-z0-9._-])+");

    /** @param folders what its first names match, one name more in each, as far as the first {@code **} */
    private record Wild(Glob glob, List<Glob> folders, boolean anyDepth) {
        boolean mayMatchUnder(EntryPath folder) {
            int depth = Math.min(folder.names().size(), folders.size());
            return (anyDepth || depth < folders.size())
                    && (depth == 0 || folders.get(depth - 1).matches(folder.prefix(depth), true));
        }
    }

    private final List<String> given;
    private final Set<EntryPath> plain = new HashSet<>();
    private final Set<EntryPath> abovePlain = new HashSet<>();
    private final List<Wild> wild = new ArrayList<>();
    private final Set<String> telltales = new HashSet<>();

    /** The paths are in their {@link Spelling}. */
    public PathPatterns(List<String> paths) {
        given = List.copyOf(paths);
        paths.forEach(this::add);
    }

    public List<String> given() {
        return given;
    }

    /** Checks the paths of one request, and takes off what pasting adds. */
    public static List<String> tidy(List<String> paths) {
        if (paths.isEmpty()
                || paths.size() > MAX_PATHS
                || paths.stream().anyMatch(Objects::isNull)
                || paths.stream().mapToLong(String::length).sum() > MAX_CHARS) {
            throw new InvalidInputException(
                    "paths must have 1 to %d paths, with up to %d characters in all.".formatted(MAX_PATHS, MAX_CHARS));
        }
        List<String> tidy = paths.stream()
                .map(path -> StringUtils.stripEnd(StringUtils.stripStart(path, "\uFEFF"), "\r\n"))
                .distinct()
                .toList();
        var unused = new PathPatterns(tidy);
        return tidy;
    }

    public boolean isEmpty() {
        return telltales.isEmpty();
    }

    public boolean matches(Located located) {
        return matches(located.path(), located.entry().body() instanceof Body.Directory);
    }

    public boolean matches(EntryPath path, boolean directory) {
        return (!plain.isEmpty() && plain.contains(path))
                || (!wild.isEmpty() && wild.stream().anyMatch(one -> one.glob().matches(path, directory)));
    }

    /** Whether it matches, or lies in a folder that does. */
    public boolean covers(EntryPath path, boolean directory) {
        int depth = path.names().size();
        return !isEmpty()
                && IntStream.rangeClosed(1, depth)
                        .anyMatch(names -> matches(path.prefix(names), directory || names < depth));
    }

    public boolean mayMatchUnder(EntryPath folder) {
        return abovePlain.contains(folder) || wild.stream().anyMatch(one -> one.mayMatchUnder(folder));
    }

    /** Whether a message may name something that is covered, however a program has quoted it. It errs towards yes. */
    public boolean mayBeNamedIn(String text) {
        return telltales.stream().anyMatch(text::contains);
    }

    /** For a path as reports keep it: in its {@link Spelling}, and perhaps with its middle left out. */
    public boolean coversReported(String path) {
        try {
            return covers(EntryPath.of(path), true) || (path.length() > MIN_ABBREVIATED_CHARS && path.contains("…"));
        } catch (InvalidInputException | LimitException notAPath) {
            return mayBeNamedIn(path);
        }
    }

    /** The count stays, so that a partial snapshot does not come to look whole. */
    public Progress.Notes removeFrom(Progress.Notes notes) {
        return new Progress.Notes(
                notes.count(),
                notes.first().stream()
                        .filter(note -> !coversReported(note.path()))
                        .filter(note -> !(note.message().contains("\"") && mayBeNamedIn(note.message())))
                        .toList());
    }

    private void add(String spelled) {
        EntryPath path = EntryPath.of(spelled);
        List<String> names = path.names().stream().map(EntryName::toString).toList();
        telltales.add(telltaleOf(names.reversed().stream()
                .filter(name -> !StringUtils.containsOnly(name, '*'))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "The path %s stands for everything. Name what is to go; to be rid of whole snapshots, purge them."
                                .formatted(Spelling.quote(spelled))))));
        if (StringUtils.containsNone(spelled, "*?\\") && !spelled.endsWith("/")) {
            plain.add(path);
            IntStream.range(0, names.size()).mapToObj(path::prefix).forEach(abovePlain::add);
            return;
        }
        int fixed = names.contains("**") ? names.indexOf("**") : names.size();
        wild.add(new Wild(
                globOf(names, spelled.endsWith("/") ? "/" : ""),
                IntStream.rangeClosed(1, fixed)
                        .mapToObj(count -> globOf(names.subList(0, count), ""))
                        .toList(),
                fixed < names.size()));
    }

    private static Glob globOf(List<String> names, String ending) {
        return Glob.of(ESCAPE_OR_PLAIN
                .matcher("/" + String.join("/", names) + ending)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group().length() == 1 ? "\\" + found.group() : found.group())));
    }

    private static String telltaleOf(String name) {
        return NOT_ALWAYS_PRINTED_AS_IS
                .splitAsStream(name)
                .max(Comparator.comparingInt(String::length))
                .orElse("");
    }
}
