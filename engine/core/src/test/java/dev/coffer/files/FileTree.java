package dev.coffer.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.sun.security.auth.module.UnixSystem;
import dev.coffer.encoding.Spelling;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.restore.FileRestore;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A folder's content as a value. It can be made on disk or in a snapshot, and read back from either. */
public final class FileTree {
    public static final Instant TIME = Instant.parse("2020-02-03T04:05:06.123456789Z");
    public static final Metadata.Owner ME = Accounts.USERS.owner(new UnixSystem().getUid());
    public static final Metadata.Owner MY_GROUP = Accounts.GROUPS.owner(new UnixSystem().getGid());
    private static final Body FILE = new Body.RegularFile(Span.EMPTY);

    /** A file's body is empty, and its bytes are beside it. A hard-link group is its first path. */
    public record Item(Metadata metadata, Body body, ByteString content) {}

    public final NavigableMap<EntryPath, Item> items = new TreeMap<>();
    private EntryPath latest = EntryPath.ROOT;

    public FileTree() {
        folder("");
    }

    public FileTree folder(String path) {
        return add(path, 0755, Body.Directory.EMPTY, ByteString.EMPTY);
    }

    public FileTree file(String path, String text) {
        return file(path, text.getBytes(UTF_8));
    }

    public FileTree file(String path, byte[] content) {
        return add(path, 0644, FILE, ByteString.copyFrom(content));
    }

    public FileTree symlink(String path, String target) {
        return add(path, 0777, new Body.Symlink(Spelling.toBytes(target)), ByteString.EMPTY);
    }

    public FileTree special(String path, Body body) {
        return add(path, 0640, body, ByteString.EMPTY);
    }

    /** Another name, later in order, for an entry. */
    public FileTree hardLink(String path, String first) {
        latest = EntryPath.of(first);
        Item item = change(old -> old.withHardLinkGroup(latest.bytes())).items.get(latest);
        add(path, 0, item.body(), item.content()).items.put(latest, item);
        return this;
    }

    /** Like the three below, it changes the latest entry. */
    public FileTree mode(int mode) {
        return change(
                old -> new Metadata(mode, old.user(), old.group(), old.modified(), old.xattrs(), old.hardLinkGroup()));
    }

    public FileTree owner(long user, long group) {
        return change(old -> new Metadata(
                old.mode(),
                Accounts.USERS.owner(user),
                Accounts.GROUPS.owner(group),
                old.modified(),
                old.xattrs(),
                old.hardLinkGroup()));
    }

    public FileTree modified(Instant time) {
        return change(
                old -> new Metadata(old.mode(), old.user(), old.group(), time, old.xattrs(), old.hardLinkGroup()));
    }

    public FileTree xattr(String name, ByteString value) {
        Stream<Metadata.Xattr> added = Stream.of(new Metadata.Xattr(Spelling.toBytes(name), value));
        return change(old -> new Metadata(
                old.mode(),
                old.user(),
                old.group(),
                old.modified(),
                Stream.concat(old.xattrs().stream(), added).toList(),
                old.hardLinkGroup()));
    }

    public List<String> paths() {
        return items.keySet().stream().skip(1).map(EntryPath::toString).toList();
    }

    public String text(String path) {
        return items.get(EntryPath.of(path)).content().toStringUtf8();
    }

    public Metadata metadata(String path) {
        return items.get(EntryPath.of(path)).metadata();
    }

    public static FileTree of(ChunkReader reader, Tree tree) {
        FileTree found = new FileTree();
        Map<ByteString, ByteString> firstPaths = new HashMap<>();
        tree.walk(Selection.ALL).forEachRemaining(located -> {
            Metadata metadata = located.entry().metadata();
            if (!metadata.hardLinkGroup().isEmpty()) {
                metadata = metadata.withHardLinkGroup(firstPaths.computeIfAbsent(
                        metadata.hardLinkGroup(), group -> located.path().bytes()));
            }
            found.items.put(
                    located.path(),
                    switch (located.entry().body()) {
                        case Body.RegularFile file -> new Item(metadata, FILE, content(reader, file.content()));
                        case Body.Directory directory -> new Item(metadata, Body.Directory.EMPTY, ByteString.EMPTY);
                        case Body other -> new Item(metadata, other, ByteString.EMPTY);
                    });
        });
        return found;
    }

    public TreeWriter.Top store(ChunkWriter writer) {
        TreeWriter tree = new TreeWriter(writer);
        items.forEach((path, item) -> {
            ContentWriter content = new ContentWriter(writer, path);
            content.write(item.content().toByteArray(), 0, item.content().size());
            tree.add(
                    path,
                    item.metadata(),
                    item.body().equals(FILE) ? new Body.RegularFile(content.finish()) : item.body());
        });
        return tree.finish();
    }

    public static FileTree read(Path root) throws IOException {
        FileTree found = new FileTree();
        try (Folder top = open(root, EntryPath.ROOT)) {
            found.readFolder(top, EntryPath.ROOT, new HashMap<>());
        }
        return found;
    }

    public void make(Path root) throws IOException {
        Files.createDirectories(root);
        for (EntryPath path : items.tailMap(EntryPath.ROOT, false).keySet()) {
            try (Folder parent = open(root, parentOf(path))) {
                create(root, parent, path);
            }
        }
        for (EntryPath path : items.descendingKeySet()) {
            try (Folder parent = open(root, parentOf(path));
                    Node node = path.equals(EntryPath.ROOT)
                            ? parent
                            : parent.openNode(path.names().getLast())) {
                setMetadata(node, items.get(path));
            }
        }
    }

    public static Folder open(Path root, EntryPath path) throws IOException {
        Folder folder = new AllowedPaths(List.of(root), List.of(), "ALLOWED").open(root.toString());
        for (EntryName name : path.names()) {
            try (Folder parent = folder) {
                folder = parent.openFolder(name);
            }
        }
        return folder;
    }

    private FileTree add(String spelled, int mode, Body body, ByteString content) {
        EntryPath path = EntryPath.of(spelled);
        if (!path.equals(EntryPath.ROOT) && !items.containsKey(parentOf(path))) {
            folder(parentOf(path).toString());
        }
        items.put(path, new Item(new Metadata(mode, ME, MY_GROUP, TIME, List.of(), ByteString.EMPTY), body, content));
        latest = path;
        return this;
    }

    private FileTree change(UnaryOperator<Metadata> change) {
        items.compute(latest, (path, item) -> new Item(change.apply(item.metadata()), item.body(), item.content()));
        return this;
    }

    private void create(Path root, Folder parent, EntryPath path) throws IOException {
        Item item = items.get(path);
        EntryName name = path.names().getLast();
        EntryPath first = EntryPath.parse(item.metadata().hardLinkGroup());
        if (!first.equals(EntryPath.ROOT) && !first.equals(path)) {
            try (Folder other = open(root, parentOf(first))) {
                parent.createHardLink(name, other, first.names().getLast());
            }
        } else if (item.body().equals(FILE)) {
            try (OpenFile file = parent.createFile(name)) {
                file.write(0, item.content());
            }
        } else if (item.body() instanceof Body.Directory) {
            parent.createFolder(name, 0700);
        } else {
            parent.createSpecial(name, item.body());
        }
    }

    private static void setMetadata(Node node, Item item) throws IOException {
        node.setOwner(item.metadata().user().number(), item.metadata().group().number());
        for (Metadata.Xattr xattr : item.metadata().xattrs().reversed()) {
            node.setXattr(xattr);
        }
        if (!(item.body() instanceof Body.Symlink)) {
            node.setMode(item.metadata().mode());
        }
        node.setModified(item.metadata().modified());
    }

    private void readFolder(Folder folder, EntryPath path, Map<Status.Identity, ByteString> firstPaths)
            throws IOException {
        items.put(path, new Item(folder.status().metadata(folder.xattrs()), Body.Directory.EMPTY, ByteString.EMPTY));
        Set<EntryName> names = new TreeSet<>();
        folder.list((name, directory) -> names.add(name));
        for (EntryName name : names) {
            Status status = folder.status(name);
            if (status.type() == Status.Type.DIRECTORY) {
                try (Folder child = folder.openFolder(name)) {
                    readFolder(child, path.child(name), firstPaths);
                }
            } else {
                ByteString group = status.links() > 1
                        ? firstPaths.computeIfAbsent(
                                status.identity(), inode -> path.child(name).bytes())
                        : ByteString.EMPTY;
                items.put(path.child(name), readLeaf(folder, name, status, group));
            }
        }
    }

    private static Item readLeaf(Folder folder, EntryName name, Status status, ByteString group) throws IOException {
        try (Node node = status.type() == Status.Type.FILE ? folder.openFile(name) : folder.openNode(name)) {
            Body body = switch (status.type()) {
                case FILE -> FILE;
                case SYMLINK -> new Body.Symlink(folder.readLink(name));
                case FIFO -> new Body.Fifo();
                case SOCKET -> new Body.UnixSocket();
                default ->
                    new Body.Device(
                            status.type() == Status.Type.BLOCK_DEVICE, status.deviceMajor(), status.deviceMinor());
            };
            byte[] content = node instanceof OpenFile file ? file.read(0, (int) status.size()) : new byte[0];
            return new Item(
                    status.metadata(node.xattrs()).withHardLinkGroup(group), body, ByteString.copyFrom(content));
        }
    }

    private static ByteString content(ChunkReader reader, Span span) {
        ByteString.Output out = ByteString.newOutput();
        try {
            FileRestore.copy(reader, span, 0, span.length(), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteString();
    }

    private static EntryPath parentOf(EntryPath path) {
        return path.prefix(Math.max(0, path.names().size() - 1));
    }
}
