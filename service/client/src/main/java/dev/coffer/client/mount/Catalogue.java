package dev.coffer.client.mount;

import com.google.protobuf.ByteString;
import dev.coffer.client.api.RecentChunks;
import dev.coffer.client.api.Refused;
import dev.coffer.client.api.RemoteSnapshot;
import dev.coffer.client.api.Server;
import dev.coffer.encoding.RandomId;
import dev.coffer.scratch.Lookahead;
import dev.coffer.snapshot.FolderName;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryCursor;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What lies at each path of a mount: jobs, in them snapshots, and in those their trees. Safe for many threads. */
final class Catalogue {
    private static final int MAX_REMEMBERED = 20_000;

    private static final Duration FRESH_FOR = Duration.ofSeconds(10);
    private static final int SNAPSHOT_LEVEL = 2;
    private static final int FOLDER_MODE = 0555;

    private final Server server;
    private final RecentChunks pages = new RecentChunks(RemoteSnapshot.PAGE_CACHE_BYTES);
    private final Metadata madeUp = Metadata.of(FOLDER_MODE, Instant.now());

    /** The kernel asks for the link {@code latest} again for every path that leads through it. */
    private final Map<List<EntryName>, Entry> above = new ConcurrentHashMap<>();

    private long freshSince = System.nanoTime();

    /** What lies in snapshots. */
    private final Map<EntryPath, Found> remembered = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<EntryPath, Found> eldest) {
            return size() > MAX_REMEMBERED;
        }
    };

    /** An entry, and the snapshot that it lies in, if any. */
    record Found(Entry entry, @Nullable RemoteSnapshot snapshot) {}

    /** Fails now if the token may list nothing. */
    Catalogue(Server server) {
        this.server = server;
        server.get("jobs").query("limit", 1).send();
    }

    Optional<Found> find(EntryPath path) {
        forgetIfDue();
        List<EntryName> names = path.names();
        try {
            return names.size() > SNAPSHOT_LEVEL
                            || (names.size() == SNAPSHOT_LEVEL
                                    && !names.getLast().toString().equals(FolderName.LATEST))
                    ? recall(path).or(() -> findInSnapshot(path).map(found -> remember(path, found)))
                    : Optional.of(new Found(above.computeIfAbsent(names, this::findAbove), null));
        } catch (Refused e) {
            if (e.is("not-found") || e.is("forbidden") || e.is("invalid-input")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    void list(EntryPath path, Found folder, Consumer<Entry> visitor) {
        if (folder.snapshot() != null && folder.entry().body() instanceof Body.Directory directory) {
            new EntryCursor(folder.snapshot(), directory, null)
                    .forEachRemaining(entry ->
                            visitor.accept(remember(path.child(entry.name()), new Found(entry, folder.snapshot()))
                                    .entry()));
        } else if (path.names().isEmpty()) {
            server.get("jobs")
                    .items()
                    .forEach(job -> visitor.accept(folder(job.path("name").asString())));
        } else {
            AtomicBoolean first = new AtomicBoolean(true);
            server.get("jobs", path.toString(), "snapshots").items().forEach(snapshot -> {
                if (first.getAndSet(false)) {
                    visitor.accept(linkTo(snapshot));
                }
                visitor.accept(folder(nameOf(snapshot)));
            });
        }
    }

    /** The rest of a snapshot after one of its files, depth first. */
    Iterator<Entry> entriesAfter(EntryPath file, RemoteSnapshot snapshot) {
        Deque<Iterator<Entry>> levels = new ArrayDeque<>();
        for (int depth = SNAPSHOT_LEVEL; depth < file.names().size(); depth++) {
            levels.push(new EntryCursor(
                    snapshot,
                    (Body.Directory)
                            find(file.prefix(depth)).orElseThrow().entry().body(),
                    file.names().get(depth)));
            levels.element().next();
        }
        return new Lookahead<>() {
            @Override
            protected @Nullable Entry find() {
                while (!levels.isEmpty() && !levels.element().hasNext()) {
                    levels.pop();
                }
                Entry entry = levels.isEmpty() ? null : levels.element().next();
                if (entry != null && entry.body() instanceof Body.Directory folder) {
                    levels.push(new EntryCursor(snapshot, folder, null));
                }
                return entry;
            }
        };
    }

    /** Even a snapshot can change, by an erase. */
    private synchronized void forgetIfDue() {
        if (System.nanoTime() - freshSince > FRESH_FOR.toNanos()) {
            freshSince = System.nanoTime();
            above.clear();
            remembered.clear();
        }
    }

    private Entry findAbove(List<EntryName> names) {
        if (names.isEmpty()) {
            return folder("top");
        }
        String job = names.getFirst().toString();
        return names.size() == 1
                ? folder(server.get("jobs", job).send().path("name").asString())
                : linkTo(server.get("jobs", job, "snapshots", FolderName.LATEST).send());
    }

    private Optional<Found> findInSnapshot(EntryPath path) {
        List<EntryName> names = path.names();
        if (names.size() == SNAPSHOT_LEVEL) {
            return RandomId.parse(FolderName.idOf(names.getLast().toString()))
                    .map(id -> new RemoteSnapshot(
                            server,
                            server.get("jobs", names.getFirst().toString(), "snapshots", id.toString(), "tree"),
                            pages))
                    .map(snapshot -> new Found(snapshot.tree().root(), snapshot));
        }
        return find(path.prefix(names.size() - 1))
                .flatMap(parent ->
                        parent.snapshot() != null && parent.entry().body() instanceof Body.Directory directory
                                ? EntryCursor.find(parent.snapshot(), directory, names.getLast())
                                        .map(entry -> new Found(entry, parent.snapshot()))
                                : Optional.empty());
    }

    private synchronized Optional<Found> recall(EntryPath path) {
        return Optional.ofNullable(remembered.get(path));
    }

    /** Without its extended attributes, which can be large and which the mount does not show. */
    private synchronized Found remember(EntryPath path, Found found) {
        Metadata all = found.entry().metadata();
        Metadata shown = new Metadata(all.mode(), all.user(), all.group(), all.modified(), List.of(), ByteString.EMPTY);
        remembered.put(
                path,
                new Found(new Entry(found.entry().name(), shown, found.entry().body()), found.snapshot()));
        return found;
    }

    private Entry folder(String name) {
        return new Entry(EntryName.of(name), madeUp, Body.Directory.EMPTY);
    }

    private Entry linkTo(JsonNode snapshot) {
        return new Entry(
                EntryName.of(FolderName.LATEST), madeUp, new Body.Symlink(ByteString.copyFromUtf8(nameOf(snapshot))));
    }

    private static String nameOf(JsonNode snapshot) {
        return FolderName.of(
                Instant.parse(snapshot.path("time").asString()),
                snapshot.path("id").asString());
    }
}
