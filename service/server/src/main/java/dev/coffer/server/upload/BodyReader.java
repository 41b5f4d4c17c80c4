package dev.coffer.server.upload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.backup.Backup;
import dev.coffer.backup.StreamIntake;
import dev.coffer.backup.TarIntake;
import dev.coffer.backup.TreeAssembler;
import dev.coffer.crypto.Sha256;
import dev.coffer.dump.Inspection;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.scratch.Scratch;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Span;
import dev.coffer.tree.TreeWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Turns one upload's body into a tree: a stream, a tar, or the files of a form. */
public final class BodyReader {
    private final UploadOptions options;
    private final Backup backup;
    private final Scratch scratch;
    private final Set<String> hints = new LinkedHashSet<>();
    private boolean someExcluded;

    public BodyReader(UploadOptions options, Backup backup, Scratch scratch) {
        this.options = options;
        this.backup = backup;
        this.scratch = scratch;
    }

    public Arrived read(InputStream body) throws IOException {
        if (options.unpack()) {
            try (TreeAssembler tree = newTree(TreeAssembler.Duplicates.LAST_WINS)) {
                TarIntake.Received tar = TarIntake.read(body, tree);
                hints.addAll(tar.hints());
                tellOfLeftOut(tree);
                return ofArchive(
                        tree.finish(), tar.undone() == null ? List.of("ending") : List.of("compression", "ending"));
            }
        }
        if (options.mayBeNamed(backup.excluded())) {
            throw allExcluded();
        }
        // No path, so that last night's dump is found whatever its name was.
        ContentWriter content = new ContentWriter(backup.writer(), EntryPath.ROOT);
        return ofStream(options.name(), copy(body, content, options.allowEmpty()), content.finish());
    }

    Arrived readForm(Form form) throws IOException {
        if (options.unpack()) {
            return unpackOnly(form).withEvidence(List.of("boundary"));
        }
        // In a tar, a name that comes again is a newer version. In a form it is another file, which would be lost.
        try (TreeAssembler tree = newTree(TreeAssembler.Duplicates.REFUSE)) {
            return storeAll(form, tree).withEvidence(List.of("boundary"));
        }
    }

    private Arrived unpackOnly(Form form) throws IOException {
        Form.Upload tar = form.nextFile();
        Arrived arrived = tar == null ? null : read(tar.content());
        if (arrived == null || form.nextFile() != null) {
            throw new InvalidInputException("With unpack=true, a form must have exactly one file.");
        }
        return arrived;
    }

    private Arrived storeAll(Form form, TreeAssembler tree) throws IOException {
        MessageDigest fingerprint = Sha256.start();
        Supplier<Arrived> onlyFile = null;
        boolean empty = true;
        int files = 0;
        for (Form.Upload file = form.nextFile(); file != null; file = form.nextFile()) {
            EntryName name = file.path().names().getLast();
            EntryPath folder = file.path().prefix(file.path().names().size() - 1);
            if (tree.leavesOut(file.path(), false)
                    || (options.decompress()
                            && tree.leavesOut(folder.child(StreamIntake.withoutCompressionSuffix(name)), false))) {
                file.content().transferTo(OutputStream.nullOutputStream());
                continue;
            }
            ContentWriter writer = new ContentWriter(backup.writer(), file.path());
            StreamIntake.Received received = copy(file.content(), writer, true);
            Span content = writer.finish();
            EntryPath path = folder.child(received.named(name).name());
            tree.add(path, backup.streamMetadata(), new Body.RegularFile(content));
            fingerprint.update((path + "\0" + received.sha256()).getBytes(UTF_8));
            empty &= received.inspection().empty();
            onlyFile = ++files == 1 && path.names().size() == 1 ? () -> ofStream(name, received, content) : null;
        }
        hints.addAll(form.hints());
        tellOfLeftOut(tree);
        refuseIf(
                empty,
                files == 0
                        ? "The form has no file. With curl, write -F file=@NAME, with the @"
                        : "The form's files are empty");
        return onlyFile != null && tree.leftOut() == 0
                ? onlyFile.get()
                : new Arrived(
                        tree.finish(),
                        null,
                        HexFormat.of().formatHex(fingerprint.digest()),
                        List.of(),
                        List.copyOf(hints));
    }

    private StreamIntake.Received copy(InputStream stream, ContentWriter content, boolean allowEmpty)
            throws IOException {
        StreamIntake.Received received =
                new StreamIntake(options.expect(), options.decompress(), allowEmpty).copy(stream, content);
        Inspection inspection = received.inspection();
        if (inspection.compression() != null) {
            hints.add(
                    "This is stored exactly as it came, but %s hides what it shares with other snapshots. To save space, add decompress=true or send it uncompressed."
                            .formatted(inspection.compression().label()));
        }
        if (inspection.compressedInside()) {
            hints.add(
                    "This dump compresses its own rows, which hides what it shares with other snapshots. To save space, give pg_dump -Z0.");
        }
        return received;
    }

    private Arrived ofStream(EntryName name, StreamIntake.Received received, Span content) {
        Snapshot.StreamInfo stream = received.named(name);
        return new Arrived(
                backup.treeOfStream(stream.name(), content),
                stream,
                stream.sha256(),
                received.evidence(),
                List.copyOf(hints));
    }

    private Arrived ofArchive(TreeWriter.Top top, List<String> evidence) {
        refuseIf(top.directory().totals().files() == 0, "The tar has no files, as when its folder is not mounted");
        return new Arrived(top, null, String.valueOf(top.directory().page()), evidence, List.copyOf(hints));
    }

    private TreeAssembler newTree(TreeAssembler.Duplicates duplicates) {
        return new TreeAssembler(backup.writer(), scratch, duplicates, backup.excluded());
    }

    private void tellOfLeftOut(TreeAssembler tree) {
        someExcluded = tree.leftOut() > 0;
        if (someExcluded) {
            hints.add("An erase excludes " + tree.leftOut() + " of the entries, which were not stored.");
        }
    }

    private static InvalidInputException allExcluded() {
        return new InvalidInputException(
                "An erase excludes all that was sent, so no snapshot was made. To store it, have an admin delete the exclusion; see /api/v1/exclusions.");
    }

    private void refuseIf(boolean empty, String finding) {
        if (empty && !options.allowEmpty()) {
            throw someExcluded
                    ? allExcluded()
                    : new IncompleteInputException(finding + ". If it is meant to be empty, add allowEmpty=true.");
        }
    }
}
