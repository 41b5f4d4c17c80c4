package dev.coffer.scan;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.PathPatterns;
import dev.coffer.tree.Selection;
import java.util.List;

/**
 * How to scan a folder. Patterns and names are in their {@link Spelling}.
 *
 * @param excludes lines of a gitignore file, which outrank those found in the source
 * @param excludeFiles names of files in the source whose lines count for their folder
 * @param excludeIfPresent names that leave out the folder that holds them
 * @param oneFileSystem whether mount points are kept as empty folders
 * @param ignoreInodes whether a file with a new inode number may still count as unchanged
 * @param readAll whether unchanged files are read too
 * @param erased what is left out whatever the other rules say
 * @param only the paths to scan, with the folders that lead to them
 */
public record ScanOptions(
        List<String> excludes,
        List<String> excludeFiles,
        List<String> excludeIfPresent,
        boolean oneFileSystem,
        boolean ignoreInodes,
        boolean readAll,
        boolean allowEmpty,
        PathPatterns erased,
        Selection only) {
    public static final ScanOptions DEFAULT =
            new ScanOptions(List.of(), List.of(), List.of(), false, false, false, false);
    public static final int MAX_EXCLUDES = 1000;
    public static final int MAX_EXCLUDE_CHARS = 64 << 10;
    public static final int MAX_NAMES = 16;
    private static final int MAX_NAME_BYTES = 255;

    public ScanOptions {
        if (excludes.size() > MAX_EXCLUDES
                || excludes.stream().mapToLong(String::length).sum() > MAX_EXCLUDE_CHARS) {
            throw new InvalidInputException("excludes may have %d patterns, with %d characters in all."
                    .formatted(MAX_EXCLUDES, MAX_EXCLUDE_CHARS));
        }
        excludes = List.copyOf(excludes);
        excludes.forEach(Excludes.Rule::parse);
        excludeFiles = checkNames("excludeFiles", excludeFiles);
        excludeIfPresent = checkNames("excludeIfPresent", excludeIfPresent);
    }

    public ScanOptions(
            List<String> excludes,
            List<String> excludeFiles,
            List<String> excludeIfPresent,
            boolean oneFileSystem,
            boolean ignoreInodes,
            boolean readAll,
            boolean allowEmpty) {
        this(
                excludes,
                excludeFiles,
                excludeIfPresent,
                oneFileSystem,
                ignoreInodes,
                readAll,
                allowEmpty,
                PathPatterns.NONE,
                Selection.ALL);
    }

    public ScanOptions with(boolean readingAll, PathPatterns nowErased) {
        return new ScanOptions(
                excludes,
                excludeFiles,
                excludeIfPresent,
                oneFileSystem,
                ignoreInodes,
                readingAll,
                allowEmpty,
                nowErased,
                only);
    }

    private static List<String> checkNames(String setting, List<String> names) {
        if (names.size() > MAX_NAMES
                || names.stream().anyMatch(name -> Spelling.toBytes(name).size() > MAX_NAME_BYTES)) {
            throw new InvalidInputException(
                    "%s may have %d names of %d bytes each.".formatted(setting, MAX_NAMES, MAX_NAME_BYTES));
        }
        names.forEach(EntryName::of);
        return List.copyOf(names);
    }
}
