package dev.coffer.tree;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern for paths, with the rules of gitignore. {@code *}, {@code ?} and {@code [a-z]} stay within a name,
 * {@code **} stands for any number of names, and a backslash makes the next character plain. A pattern with no slash
 * but at its end matches at any depth. Matching takes time in proportion to pattern times path, never more.
 */
public final class Glob {
    private static final int MAX_CHARS = 1024;

    /** Null stands for a star, which matches any run of items. */
    private record Sequence<T>(List<@Nullable Predicate<T>> steps) {
        boolean matches(List<T> items) {
            int step = 0;
            int star = -1;
            int itemAtStar = 0;
            for (int item = 0; item < items.size(); ) {
                Predicate<T> test = step < steps.size() ? steps.get(step) : any -> false;
                if (test == null) {
                    star = step++;
                    itemAtStar = item;
                } else if (test.test(items.get(item))) {
                    step++;
                    item++;
                } else if (star < 0) {
                    return false;
                } else {
                    step = star + 1;
                    item = ++itemAtStar;
                }
            }
            return steps.stream().skip(step).allMatch(Objects::isNull);
        }
    }

    private final Sequence<EntryName> names;
    private final boolean directoriesOnly;

    private Glob(String pattern, boolean anyCase) {
        if (pattern.length() > MAX_CHARS || pattern.chars().allMatch(c -> c == '/')) {
            throw new InvalidInputException("The pattern %s must have a name, and at most %d characters."
                    .formatted(Spelling.quote(pattern), MAX_CHARS));
        }
        directoriesOnly = pattern.endsWith("/");
        List<String> parts = Arrays.stream(pattern.split("/"))
                .filter(part -> !part.isEmpty())
                .toList();
        List<@Nullable Predicate<EntryName>> steps = new ArrayList<>();
        if (parts.size() == 1 && !pattern.startsWith("/")) {
            steps.add(null);
        }
        for (String part : parts) {
            Sequence<Integer> characters = parseName(characters(Spelling.toBytes(part), anyCase));
            steps.add(part.equals("**") ? null : name -> characters.matches(characters(name.bytes(), anyCase)));
        }
        // A closing ** is all that is inside, not the folder itself.
        if (steps.getLast() == null) {
            steps.add(name -> true);
        }
        names = new Sequence<>(steps);
    }

    /** The pattern is in the {@link Spelling} of paths. */
    public static Glob of(String pattern) {
        return new Glob(pattern, false);
    }

    public static Glob ofAnyCase(String pattern) {
        return new Glob(pattern, true);
    }

    public boolean matches(EntryPath path, boolean directory) {
        return (directory || !directoriesOnly) && names.matches(path.names());
    }

    /** Code points, or for a name that is not UTF-8 its bytes, with the high ones negative. */
    private static List<Integer> characters(ByteString name, boolean anyCase) {
        IntStream codes = name.isValidUtf8()
                ? name.toStringUtf8().codePoints()
                : IntStream.range(0, name.size()).map(name::byteAt);
        return codes.map(code -> anyCase && code > 0 ? Character.toLowerCase(code) : code)
                .boxed()
                .toList();
    }

    private static Sequence<Integer> parseName(List<Integer> pattern) {
        List<@Nullable Predicate<Integer>> steps = new ArrayList<>();
        for (int i = 0; i < pattern.size(); i++) {
            int code = pattern.get(i);
            int classEnd = code == '[' ? endOfClass(pattern, i) : -1;
            if (code == '*') {
                steps.add(null);
            } else if (code == '?') {
                steps.add(any -> true);
            } else if (classEnd >= 0) {
                steps.add(parseClass(pattern.subList(i + 1, classEnd)));
                i = classEnd;
            } else {
                steps.add(Predicate.isEqual(code == '\\' && i + 1 < pattern.size() ? pattern.get(++i) : code));
            }
        }
        return new Sequence<>(steps);
    }

    /** A bracket that is never closed is a plain character. One right after the opening is a member. */
    private static int endOfClass(List<Integer> pattern, int start) {
        int firstMember = start + 1 < pattern.size() && isNegation(pattern.get(start + 1)) ? start + 2 : start + 1;
        return IntStream.range(firstMember + 1, pattern.size())
                .filter(i -> pattern.get(i) == ']')
                .findFirst()
                .orElse(-1);
    }

    private static Predicate<Integer> parseClass(List<Integer> members) {
        boolean negated = isNegation(members.getFirst());
        return code -> {
            boolean member = false;
            for (int i = negated ? 1 : 0; i < members.size(); i++) {
                int low = members.get(i);
                if (i + 2 < members.size() && members.get(i + 1) == '-') {
                    i += 2;
                }
                member |= low <= code && code <= members.get(i);
            }
            return member != negated;
        };
    }

    private static boolean isNegation(int code) {
        return code == '!' || code == '^';
    }
}
