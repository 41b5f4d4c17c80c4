package dev.coffer.scan;

import dev.coffer.concurrent.Background;
import dev.coffer.files.FileThreads;
import dev.coffer.scratch.Lookahead;
import dev.coffer.tree.EntryName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Goes through a source in the order of its paths, while other threads list the folders that come next. For one thread. */
final class Walk extends Lookahead<Walk.Step> {
    private static final int MAX_NAMES_IN_STEP = 32;
    private static final int MAX_NAMES_AHEAD = 256;
    private static final int MAX_FOLDERS_AHEAD = 32;
    /** So that the upper levels, whose turn comes last, leave room for the lower. */
    private static final int MAX_FOLDERS_AHEAD_IN_LEVEL = 4;

    /** A part of the walk. */
    sealed interface Step {}

    record Enter(Listing listing) implements Step {}

    /** Neighbours that are not folders. */
    record Leaves(Listing listing, List<EntryName> names) implements Step {}

    /** No later step needs the listing. */
    record Leave(Listing listing) implements Step {}

    private static final class Level {
        final Listing listing;
        final Lookahead<Listing.Child> children;
        final Deque<Listing.Child> upcoming = new ArrayDeque<>();
        /** One for each folder in {@link #upcoming}. */
        final Deque<CompletableFuture<Optional<Listing>>> listings = new ArrayDeque<>();

        Level(Listing listing) {
            this.listing = listing;
            this.children = listing.children();
        }
    }

    private final Lister lister;
    private final FileThreads threads;
    private final Deque<Level> levels = new ArrayDeque<>();
    private int foldersAhead;

    /** The top folder has no {@link Enter}. */
    Walk(Listing top, Lister lister, FileThreads threads) {
        this.lister = lister;
        this.threads = threads;
        levels.push(new Level(top));
    }

    @Override
    protected @Nullable Step find() {
        while (!levels.isEmpty()) {
            Level level = levels.element();
            lookAhead(level);
            if (level.upcoming.isEmpty()) {
                return new Leave(levels.pop().listing);
            }
            if (!level.upcoming.element().directory()) {
                return takeLeaves(level);
            }
            level.upcoming.remove();
            foldersAhead--;
            Optional<Listing> listing = Background.await(level.listings.remove());
            if (listing.isPresent()) {
                levels.push(new Level(listing.get()));
                return new Enter(listing.get());
            }
        }
        return null;
    }

    private void lookAhead(Level level) {
        while (level.upcoming.size() < MAX_NAMES_AHEAD) {
            Listing.Child child = level.children.peek();
            if (child == null || (child.directory() && !hasRoomForFolder(level))) {
                return;
            }
            if (child.directory()) {
                foldersAhead++;
                level.listings.add(threads.supply(() -> lister.list(level.listing, child.name())));
            }
            level.upcoming.add(level.children.next());
        }
    }

    private boolean hasRoomForFolder(Level level) {
        return level.listings.isEmpty()
                || (level.listings.size() < MAX_FOLDERS_AHEAD_IN_LEVEL && foldersAhead < MAX_FOLDERS_AHEAD);
    }

    private static Leaves takeLeaves(Level level) {
        List<EntryName> names = new ArrayList<>();
        while (names.size() < MAX_NAMES_IN_STEP
                && !level.upcoming.isEmpty()
                && !level.upcoming.element().directory()) {
            names.add(level.upcoming.remove().name());
        }
        return new Leaves(level.listing, names);
    }
}
