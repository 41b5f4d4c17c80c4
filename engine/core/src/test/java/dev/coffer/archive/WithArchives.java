package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.backup.TarIntake;
import dev.coffer.backup.TreeAssembler;
import dev.coffer.chunk.ChunkId;
import dev.coffer.compression.NetworkStream;
import dev.coffer.repository.ChunkReader;
import dev.coffer.restore.FileRestore;
import dev.coffer.restore.TarRestore;
import dev.coffer.restore.ZipRestore;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes tars into a workbench and out again, beside a folder for the real programs to work in. */
abstract class WithArchives extends WithWorkbench {
    protected TarIntake.Received received;

    protected ChunkId takeIn(byte[] tar) throws IOException {
        return assemble(TreeAssembler.Duplicates.LAST_WINS, tree -> {
            received = TarIntake.read(new NetworkStream(tar, 7000), tree);
        });
    }

    protected interface Filler {
        void fill(TreeAssembler tree) throws IOException;
    }

    protected ChunkId assemble(TreeAssembler.Duplicates duplicates, Filler filler) throws IOException {
        try (Backup backup = bench.newBackup();
                TreeAssembler tree =
                        new TreeAssembler(backup.writer(), bench.repository().scratch(), duplicates)) {
            filler.fill(tree);
            return backup.commit(tree.finish(), Workbench.ORIGIN, null).value().root();
        }
    }

    protected Entry entry(ChunkId root, String path) {
        try (ChunkReader reader = bench.repository().newReader()) {
            return new Tree(reader, root).get(EntryPath.of(path)).entry();
        }
    }

    protected Map<String, String> xattrs(ChunkId root, String path) {
        return entry(root, path).metadata().xattrs().stream()
                .collect(Collectors.toMap(
                        xattr -> xattr.name().toString(ISO_8859_1),
                        xattr -> xattr.value().toString(ISO_8859_1)));
    }

    protected String content(ChunkId root, String path) throws IOException {
        Span span = ((Body.RegularFile) entry(root, path).body()).content();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ChunkReader reader = bench.repository().newReader()) {
            FileRestore.copy(reader, span, 0, span.length(), out);
        }
        return out.toString(ISO_8859_1);
    }

    protected List<String> paths(ChunkId root) {
        List<String> paths = new ArrayList<>();
        try (ChunkReader reader = bench.repository().newReader()) {
            new Tree(reader, root)
                    .walk(Selection.ALL)
                    .forEachRemaining(located -> paths.add(located.path().toString()));
        }
        return paths.subList(1, paths.size());
    }

    /** Writes {@code out.tar} or {@code out.zip}. */
    protected Path pack(ChunkId root, String format, String... paths) throws IOException {
        Path file = folder.resolve("out." + format);
        Selection selection = new Selection(Stream.of(paths).map(EntryPath::of).toList());
        try (ChunkReader reader = bench.repository().newReader();
                OutputStream out = Files.newOutputStream(file)) {
            Tree tree = new Tree(reader, root);
            if (format.equals("tar")) {
                TarRestore.write(reader, tree, selection, bench.repository().scratch(), out);
            } else {
                ZipRestore.write(reader, tree, selection, bench.repository().scratch(), out);
            }
        }
        return file;
    }

    /** Runs a script with no locale. It must succeed. Returns its output, a character for each byte. */
    protected String shell(String script) throws IOException {
        Path errors = folder.resolve("errors");
        ProcessBuilder builder = new ProcessBuilder("bash", "-eo", "pipefail", "-c", script)
                .directory(folder.toFile())
                .redirectError(errors.toFile());
        builder.environment().putAll(Map.of("LC_ALL", "C", "TZ", "UTC"));
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
        assertThat(process.onExit().join().exitValue())
                .as("%s%n%s", script, Files.readString(errors, ISO_8859_1))
                .isZero();
        return output;
    }

    protected ChunkId takeInOutputOf(String script) throws IOException {
        return takeIn(shell(script).getBytes(ISO_8859_1));
    }

    /** All that {@code find} can tell about what is in a folder, and the content of its files. */
    protected String describe(String name, String details) throws IOException {
        return shell("cd " + name + "; find . -mindepth 1 -printf '%p %y " + details
                + " %l\\0' | sort -z | tr '\\0' '\\n';" + " find . -type f -print0 | sort -z | xargs -0r cksum");
    }
}
