package dev.coffer.server.dav;

import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.job.SnapshotFilter;
import dev.coffer.server.job.SnapshotFinder;
import dev.coffer.snapshot.FolderName;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryCursor;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Tree;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What a caller sees in the share: jobs, in them snapshots, and in those their files. */
@Component
final class Share {
    private static final int SNAPSHOT_LEVEL = 2;

    private final Jobs jobs;
    private final Snapshots snapshots;
    private final SnapshotFinder finder;
    private final InstantSource clock;

    /** An item, and a way to list what is in it. */
    record Found(Item item, @Nullable Source source, Consumer<Consumer<Item>> children) {}

    /** Where an item below the level of jobs comes from. */
    record Source(Stored<Snapshot> snapshot, Located located) {}

    Share(Jobs jobs, Snapshots snapshots, SnapshotFinder finder, InstantSource clock) {
        this.jobs = jobs;
        this.snapshots = snapshots;
        this.finder = finder;
        this.clock = clock;
    }

    Found find(Caller caller, List<String> names, ChunkReader reader) {
        if (names.size() >= SNAPSHOT_LEVEL) {
            return inSnapshot(names, snapshotAt(caller, names), reader);
        }
        Item item = new Item(names, clock.instant(), null);
        if (names.isEmpty()) {
            return new Found(
                    item,
                    null,
                    visitor -> jobs.names().stream()
                            .filter(job -> caller.may(Scope.READ, job))
                            .forEach(job -> visitor.accept(new Item(List.of(job), item.modified(), null))));
        }
        RandomId job = jobAt(caller, names).id();
        return new Found(item, null, visitor -> {
            snapshots
                    .latest(job)
                    .ifPresent(latest -> visitor.accept(new Item(
                            item.namesOf(FolderName.LATEST), latest.value().time(), null)));
            snapshots.forEach(
                    job,
                    snapshot -> visitor.accept(new Item(
                            item.namesOf(FolderName.of(
                                    snapshot.value().time(), snapshot.id().toString())),
                            snapshot.value().time(),
                            null)));
        });
    }

    private Stored<Snapshot> snapshotAt(Caller caller, List<String> names) {
        return finder.toRead(
                caller, Scope.READ, jobAt(caller, names).name(), FolderName.idOf(names.get(1)), SnapshotFilter.NONE);
    }

    private static EntryPath pathAt(List<String> names) {
        return new EntryPath(
                names.stream().skip(SNAPSHOT_LEVEL).map(EntryName::of).toList());
    }

    /** File managers look for names such as {@code .DS_Store} everywhere, and take any reply but "not found" amiss. */
    private Job jobAt(Caller caller, List<String> names) {
        return Optional.of(names.getFirst())
                .filter(job -> caller.may(Scope.READ, job))
                .flatMap(jobs::find)
                .orElseThrow(() -> new NotFoundException(
                        "There is no job " + Spelling.quote(names.getFirst()) + " that this token may read."));
    }

    private static Found inSnapshot(List<String> names, Stored<Snapshot> snapshot, ChunkReader reader) {
        Located located = new Tree(reader, snapshot.value().root()).get(pathAt(names));
        Entry entry = located.entry();
        Item item = Item.of(names, entry)
                .orElseThrow(() -> new NotFoundException("WebDAV cannot show links and special files."));
        return new Found(item, new Source(snapshot, located), visitor -> {
            if (entry.body() instanceof Body.Directory folder) {
                new EntryCursor(reader, folder, null)
                        .forEachRemaining(
                                child -> Item.of(item.namesOf(child.name().toString()), child)
                                        .ifPresent(visitor));
            }
        });
    }
}
