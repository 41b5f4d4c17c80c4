package dev.coffer.client.backup;

import dev.coffer.client.command.TextFile;
import dev.coffer.scan.ScanOptions;
import dev.coffer.tree.PathPatterns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

final class PathOptions {
    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            order = 1,
            description = "Leave out what this matches, as in gitignore. May be repeated.")
    List<String> excludes = new ArrayList<>();

    @Option(names = "--exclude-from", paramLabel = "FILE", order = 2, description = "Take such patterns from a file.")
    List<Path> excludeLists = new ArrayList<>();

    @Option(
            names = "--exclude-file",
            paramLabel = "NAME",
            order = 3,
            description = "Obey the files of this name, such as .gitignore, in their folders.")
    List<String> excludeFiles = new ArrayList<>();

    @Option(
            names = "--exclude-if-present",
            paramLabel = "NAME",
            order = 4,
            description = "Leave out folders that hold this, such as CACHEDIR.TAG.")
    List<String> markers = new ArrayList<>();

    @Option(
            names = {"-x", "--one-file-system"},
            order = 5,
            description = "Keep mount points as empty folders.")
    boolean oneFileSystem;

    @Option(names = "--ignore-inodes", order = 6, description = "For file systems whose inode numbers change.")
    boolean ignoreInodes;

    @Option(names = "--read-all", order = 7, description = "Read the files that look unchanged too.")
    boolean readAll;

    ScanOptions toScanOptions(Roots roots, boolean allowEmpty) {
        Stream<String> listed = excludeLists.stream()
                .flatMap(file ->
                        TextFile.read(file, ScanOptions.MAX_EXCLUDE_CHARS).lines());
        return new ScanOptions(
                Stream.concat(listed, excludes.stream()).map(roots::fromTop).toList(),
                excludeFiles,
                markers,
                oneFileSystem,
                ignoreInodes,
                readAll,
                allowEmpty,
                PathPatterns.NONE,
                roots.selection());
    }
}
