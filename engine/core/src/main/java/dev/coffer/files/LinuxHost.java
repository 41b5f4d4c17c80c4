package dev.coffer.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import com.sun.jna.Memory;
import dev.coffer.tree.EntryPath;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Optional;

/** Linux, through its system calls. */
final class LinuxHost implements Host {
    @Override
    public Optional<EntryPath> parse(String spelled) {
        return !spelled.startsWith("/") || spelled.contains("\0") || (spelled + "/").contains("/../")
                ? Optional.empty()
                : Optional.of(EntryPath.of(spelled));
    }

    /** A path's URI keeps its bytes, which its string does not under every locale. */
    @Override
    public EntryPath namesOf(Path path) {
        String escaped = path.toAbsolutePath().normalize().toUri().getRawPath().replace("+", "%2B");
        return EntryPath.parse(ByteString.copyFrom(URLDecoder.decode(escaped, ISO_8859_1), ISO_8859_1));
    }

    @Override
    public String textOf(EntryPath path) {
        return "/" + path.bytes().toStringUtf8();
    }

    @Override
    public Optional<EntryPath> resolve(EntryPath path) {
        try (Memory resolved = new Memory(Libc.PATH_MAX)) {
            return Libc.realpath(absolute(path), resolved) == null
                    ? Optional.empty()
                    : Optional.of(EntryPath.parse(Libc.stringAt(resolved.getByteArray(0, Libc.PATH_MAX), 0)));
        }
    }

    @Override
    public Optional<Status> statusAt(EntryPath path) {
        try {
            return Optional.of(Statx.of(Libc.AT_FDCWD, absolute(path)));
        } catch (FileException e) {
            return Optional.empty();
        }
    }

    @Override
    public Way wayTo(EntryPath path) throws FileException {
        return new Way(LinuxFolder.root(), path.names());
    }

    private static byte[] absolute(EntryPath path) {
        return Libc.string(ByteString.copyFromUtf8("/").concat(path.bytes()));
    }
}
