package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.error.DamagedException;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.files.Node;
import dev.coffer.files.OpenFile;
import dev.coffer.files.Status;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.Located;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Piece;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Makes an entry whole under a temporary name and then renames it, so that a failure leaves what was there. Safe for many
 * threads.
 */
final class EntryWriter {

    private interface Maker {
        void make(EntryName temporary) throws FileException;
    }

    private final Attributes attributes;
    private final RestoreReport report;

    EntryWriter(Attributes attributes, RestoreReport report) {
        this.attributes = attributes;
        this.report = report;
    }

    /** Takes a file's parts, and no more. Reports the outcome, and says whether the entry is there now, and whole. */
    boolean write(TargetFolder target, RestoreStep.Put put, Iterator<ReadAhead.Step<RestoreStep>> parts) {
        LostRanges lost = new LostRanges(range -> report.lostRange(put.located().path(), range));
        try {
            place(target.folder, put, temporary -> {
                if (put.located().entry().body() instanceof Body.RegularFile file) {
                    makeFile(target, temporary, put, file.content().length(), parts, lost);
                } else {
                    makeSpecial(target, temporary, put.located());
                }
            });
            return lost.finish() == 0;
        } catch (FileException e) {
            report.failed(put.located().path(), "Not restored", e);
        } catch (DamagedException e) {
            report.problem(put.located().path(), "Not restored. " + e.getMessage());
        }
        return false;
    }

    void link(TargetFolder target, RestoreStep.Put put, Folder firstFolder, EntryName firstName) throws FileException {
        place(target.folder, put, temporary -> target.folder.createHardLink(temporary, firstFolder, firstName));
    }

    private void place(Folder folder, RestoreStep.Put put, Maker maker) throws FileException {
        report.throwIfCancelled();
        EntryName name = put.located().entry().name();
        EntryName temporary = new EntryName(ByteString.copyFromUtf8(FolderRestore.TEMPORARY_PREFIX
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong())));
        try {
            maker.make(temporary);
            if (put.occupant() == RestoreStep.Occupant.FOLDER) {
                folder.removeEmptyFolder(name);
            }
            folder.rename(temporary, name, put.occupant() == RestoreStep.Occupant.OTHER);
        } catch (FileException | RuntimeException e) {
            try {
                folder.remove(temporary);
            } catch (FileException notRemoved) {
                e.addSuppressed(notRemoved);
            }
            throw e;
        }
        report.put(put);
    }

    private void makeFile(
            TargetFolder target,
            EntryName name,
            RestoreStep.Put put,
            long length,
            Iterator<ReadAhead.Step<RestoreStep>> parts,
            LostRanges lost)
            throws FileException {
        try (OpenFile file = target.folder.createFile(name)) {
            long writtenTo = 0;
            for (long position = 0; position < length; ) {
                report.throwIfCancelled();
                ReadAhead.Step<RestoreStep> step = parts.next();
                if (step.planned() instanceof RestoreStep.Lost unreadable) {
                    throw new DamagedException(unreadable.reason());
                }
                Piece piece = ((RestoreStep.Part) step.planned()).piece();
                if (PieceBytes.isLost(piece, step.chunk()) && put.occupant() == RestoreStep.Occupant.OTHER) {
                    throw new DamagedException(
                            "Some of it is lost, so the file that is there stays. Salvage it to an empty folder.");
                }
                lost.add(piece, step.chunk());
                if (!step.chunk().isEmpty()) {
                    file.write(position, step.chunk());
                    writtenTo = position + step.chunk().size();
                }
                position += piece.length();
            }
            if (writtenTo < length) {
                file.setLength(length);
            }
            attributes.apply(file, lost.finish() == 0 ? put.located() : backdated(put.located()), target.handsDownAcls);
            // Else a power cut could keep the rename and lose the data, and so lose both versions.
            if (put.occupant() == RestoreStep.Occupant.OTHER) {
                file.sync();
            }
            file.finish();
        }
    }

    /** With its own size and time, a file with gaps would pass for whole, and no later restore would replace it. */
    private static Located backdated(Located file) {
        Entry entry = file.entry();
        Metadata own = entry.metadata();
        Metadata old =
                new Metadata(own.mode(), own.user(), own.group(), Instant.EPOCH, own.xattrs(), own.hardLinkGroup());
        return new Located(file.path(), new Entry(entry.name(), old, entry.body()));
    }

    private void makeSpecial(TargetFolder target, EntryName name, Located located) throws FileException {
        target.folder.createSpecial(name, located.entry().body());
        try (Node node = target.folder.openNode(name)) {
            Status status = node.status();
            // Whoever may write in the folder could have put a link to another file there, to be given its ownership.
            if (status.type() != Status.Type.of(located.entry().body()) || status.links() != 1) {
                throw new FileException(FileException.Kind.EXISTS, "Something else took its place");
            }
            attributes.apply(node, located, target.handsDownAcls);
        }
    }
}
