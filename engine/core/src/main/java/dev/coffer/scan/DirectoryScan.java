package dev.coffer.scan;

import dev.coffer.cache.FileCache;
import dev.coffer.concurrent.Background;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.files.AllowedPaths;
import dev.coffer.files.Fence;
import dev.coffer.files.FileException;
import dev.coffer.files.FileThreads;
import dev.coffer.files.Folder;
import dev.coffer.progress.Progress;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.TreeWriter;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Scans a folder. Other threads look at the coming entries, while one stores them in the order of their paths. That
 * keeps neighbours in one block, where they compress and restore best.
 */
public final class DirectoryScan {
    private static final int MAX_STEPS_AHEAD = 48;
    private static final int MAX_BATCHES_AHEAD = 12;

    /** A step's work that must wait for its turn. */
    private record Turn(Runnable work, int batches) {}

    private final ScanTarget target;
    private final ScanOptions options;
    private final InstantSource clock;
    private final ScanReport report;

    DirectoryScan(ScanTarget target, ScanOptions options, InstantSource clock, Progress progress) {
        this.target = target;
        this.options = options;
        this.clock = clock;
        this.report = new ScanReport(progress);
    }

    /**
     * Gives the tree to commit. What could not be read is missing from it, and is among the progress's problems. Nothing
     * has to follow the commit, or its failure.
     *
     * @throws InvalidInputException if the path is not an allowed folder
     * @throws IncompleteInputException if the folder cannot be listed, or is empty and may not be
     */
    public static TreeWriter.Top run(
            ScanTarget target, AllowedPaths allowed, String path, ScanOptions options, Progress progress) {
        DirectoryScan scan = new DirectoryScan(target, options, InstantSource.system(), progress);
        return FileThreads.lead("coffer-scan", () -> {
            try (Folder top = allowed.open(path)) {
                return scan.scan(top, path, allowed.fence());
            }
        });
    }

    TreeWriter.Top scan(Folder top, String path, Fence fence) {
        try (Lister lister = new Lister(options, fence, target.scratch(), report)) {
            TreeWriter.Top tree = walk(lister.listTop(top), lister, new KnownFiles(target, path, options), fence);
            if (tree.directory().totals().files() == 0 && !options.allowEmpty()) {
                throw new IncompleteInputException(
                        "%s has nothing to back up: its disk may not be mounted, or all in it is excluded or unreadable. If it is meant to be empty, set allowEmpty or give --allow-empty."
                                .formatted(Spelling.quote(path)));
            }
            target.cache().finishRun();
            return tree;
        } catch (FileException e) {
            throw new IncompleteInputException(
                    "%s could not be listed: %s.".formatted(Spelling.quote(path), e.getMessage()), e);
        }
    }

    private TreeWriter.Top walk(Listing top, Lister lister, KnownFiles known, Fence fence) {
        Examiner examiner = new Examiner(known, fence, clock, report);
        try (Assembler assembler = new Assembler(
                        target.sink(),
                        new ContentReader(target.sink(), known, clock, report),
                        target.scratch(),
                        report);
                FileThreads threads = new FileThreads("coffer-scan")) {
            assembler.addFolder(top);
            Walk walk = new Walk(top, lister, threads);
            Deque<Turn> turns = new ArrayDeque<>();
            int batches = 0;
            Deque<FileCache.Shelf> shelves = new ArrayDeque<>(List.of(known.shelf(top.path())));
            while (walk.hasNext() || !turns.isEmpty()) {
                report.throwIfCancelled();
                if (walk.hasNext() && turns.size() < MAX_STEPS_AHEAD && batches < MAX_BATCHES_AHEAD) {
                    turns.add(
                            switch (walk.next()) {
                                case Walk.Enter enter -> {
                                    shelves.push(known.shelf(enter.listing().path()));
                                    yield new Turn(() -> assembler.addFolder(enter.listing()), 0);
                                }
                                case Walk.Leave leave -> {
                                    shelves.pop();
                                    yield new Turn(() -> lister.release(leave.listing()), 0);
                                }
                                case Walk.Leaves leaves ->
                                    begin(leaves, shelves.element(), examiner, assembler, threads);
                            });
                    batches += turns.getLast().batches();
                } else {
                    batches -= turns.element().batches();
                    turns.remove().work().run();
                }
            }
            return assembler.finish();
        }
    }

    private static Turn begin(
            Walk.Leaves leaves, FileCache.Shelf shelf, Examiner examiner, Assembler assembler, FileThreads threads) {
        Listing parent = leaves.listing();
        CompletableFuture<List<Finding>> ahead =
                threads.supply(() -> examiner.examineSome(parent, shelf, leaves.names()));
        return new Turn(
                () -> {
                    Iterator<Finding> findings = Background.await(ahead).iterator();
                    for (EntryName name : leaves.names()) {
                        assembler.add(
                                parent,
                                shelf,
                                name,
                                findings.hasNext() ? findings.next() : examiner.examine(parent, shelf, name));
                    }
                },
                1);
    }
}
