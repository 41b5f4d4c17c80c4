package dev.coffer.client.mount;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.coffer.client.api.RemoteSnapshot;
import dev.coffer.encoding.Spelling;
import dev.coffer.files.Status;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Span;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.ErrorCodes;
import ru.serce.jnrfuse.FuseFillDir;
import ru.serce.jnrfuse.FuseStubFS;
import ru.serce.jnrfuse.struct.FileStat;
import ru.serce.jnrfuse.struct.FuseFileInfo;
import ru.serce.jnrfuse.struct.Timespec;

/**
 * Answers FUSE. The library turns paths into text with the default charset, so the launcher makes that ISO 8859-1, which
 * has one character for each byte.
 */
final class ReadOnlyFiles extends FuseStubFS {
    private static final String OPTIONS = "ro,nosuid,nodev,fsname=coffer,kernel_cache,entry_timeout=10,attr_timeout=10";
    private static final int BLOCK_BYTES = 512;

    private final Catalogue catalogue;
    private final Contents contents = new Contents();
    private final Consumer<String> tell;
    private Runnable whenMounted = () -> {};

    ReadOnlyFiles(Catalogue catalogue, Consumer<String> tell) {
        this.catalogue = catalogue;
        this.tell = tell;
    }

    /** Returns once it is unmounted; false if it could not be mounted, of which FUSE tells the reason. */
    boolean serve(Path folder, Runnable announce) {
        whenMounted = announce;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (mounted.get()) {
                unmount(folder);
            }
        }));
        String[] arguments = {
            "coffer", "-f", "-o", OPTIONS, new String(folder.toString().getBytes(UTF_8), Charset.defaultCharset())
        };
        int status =
                libFuse.fuse_main_real(arguments.length, arguments, fuseOperations, Struct.size(fuseOperations), null);
        mounted.set(false);
        return status == 0;
    }

    @Override
    public @Nullable Pointer init(Pointer connection) {
        mounted.set(true);
        whenMounted.run();
        return null;
    }

    @Override
    public int getattr(String path, FileStat status) {
        return at(path, found -> {
            describe(found.entry(), status);
            return 0;
        });
    }

    @Override
    public int readdir(String path, Pointer listing, FuseFillDir filler, long offset, FuseFileInfo file) {
        return at(path, folder -> {
            FileStat status = new FileStat(listing.getRuntime());
            Pointer memory = Struct.getMemory(status, jnr.ffi.provider.ParameterFlags.DIRECT);
            Stream.of(".", "..")
                    .forEach(name ->
                            filler.apply(listing, ByteBuffer.wrap(ended(ByteString.copyFromUtf8(name))), null, 0));
            catalogue.list(parse(path), folder, entry -> {
                status.st_mode.set(typeOf(entry.body()));
                filler.apply(listing, ByteBuffer.wrap(ended(entry.name().bytes())), memory, 0);
            });
            return 0;
        });
    }

    @Override
    public int readlink(String path, Pointer buffer, long size) {
        return at(path, found -> {
            if (!(found.entry().body() instanceof Body.Symlink(ByteString target))) {
                return -ErrorCodes.EINVAL();
            }
            byte[] bytes = ended(target.substring(0, (int) Math.min(target.size(), size - 1)));
            buffer.put(0, bytes, 0, bytes.length);
            return 0;
        });
    }

    @Override
    public int read(String path, Pointer buffer, long size, long offset, FuseFileInfo file) {
        return at(path, found -> {
            RemoteSnapshot snapshot = found.snapshot();
            if (snapshot == null || !(found.entry().body() instanceof Body.RegularFile(Span content))) {
                return -ErrorCodes.EINVAL();
            }
            byte[] bytes = contents.read(
                            snapshot, content, offset, size, () -> catalogue.entriesAfter(parse(path), snapshot))
                    .toByteArray();
            buffer.put(0, bytes, 0, bytes.length);
            return bytes.length;
        });
    }

    /** An exception that reached FUSE would pass for a success. */
    private int at(String path, ToIntFunction<Catalogue.Found> answer) {
        try {
            return catalogue.find(parse(path)).map(answer::applyAsInt).orElse(-ErrorCodes.ENOENT());
        } catch (RuntimeException e) {
            tell.accept(Spelling.of(bytesOf(path)) + ": " + e.getMessage());
            return -ErrorCodes.EIO();
        }
    }

    private static void describe(Entry entry, FileStat status) {
        Metadata metadata = entry.metadata();
        long size = switch (entry.body()) {
            case Body.RegularFile file -> file.content().length();
            case Body.Symlink link -> link.target().size();
            default -> 0;
        };
        status.st_mode.set(typeOf(entry.body()) | metadata.mode());
        status.st_nlink.set(1);
        status.st_uid.set(metadata.user().number());
        status.st_gid.set(metadata.group().number());
        status.st_size.set(size);
        status.st_blocks.set(Math.ceilDiv(size, BLOCK_BYTES));
        Instant modified = metadata.modified();
        for (Timespec time : List.of(status.st_atim, status.st_mtim, status.st_ctim)) {
            time.tv_sec.set(modified.getEpochSecond());
            time.tv_nsec.set(modified.getNano());
        }
    }

    private static int typeOf(Body body) {
        return switch (Status.Type.of(body)) {
            case FILE -> FileStat.S_IFREG;
            case DIRECTORY -> FileStat.S_IFDIR;
            case SYMLINK -> FileStat.S_IFLNK;
            case FIFO -> FileStat.S_IFIFO;
            case SOCKET -> FileStat.S_IFSOCK;
            case CHARACTER_DEVICE -> FileStat.S_IFCHR;
            case BLOCK_DEVICE -> FileStat.S_IFBLK;
        };
    }

    private void unmount(Path folder) {
        List<String> command = SystemUtils.IS_OS_LINUX
                ? List.of("fusermount", "-u", "-z", folder.toString())
                : List.of("umount", folder.toString());
        try {
            new ProcessBuilder(command).inheritIO().start().onExit().join();
        } catch (IOException e) {
            tell.accept("Unmount " + folder + " by hand. " + e.getMessage());
        }
    }

    private static EntryPath parse(String path) {
        return EntryPath.parse(bytesOf(path));
    }

    private static ByteString bytesOf(String path) {
        return ByteString.copyFrom(path, Charset.defaultCharset());
    }

    private static byte[] ended(ByteString text) {
        return Arrays.copyOf(text.toByteArray(), text.size() + 1);
    }
}
