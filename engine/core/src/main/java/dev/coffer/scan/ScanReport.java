package dev.coffer.scan;

import com.google.protobuf.ByteString;
import dev.coffer.error.LimitException;
import dev.coffer.files.FileException;
import dev.coffer.progress.Progress;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import java.util.List;

/** The counters and notes of a scan. Safe for many threads. */
final class ScanReport {
    private static final String FILES = "files";
    private static final String DIRECTORIES = "directories";
    private static final String BYTES = "bytes";
    private static final String FILES_READ = "filesRead";
    private static final String BYTES_READ = "bytesRead";
    private static final String EXCLUDED = "excluded";

    private final Progress progress;

    ScanReport(Progress progress) {
        this.progress = progress;
        List.of(FILES, DIRECTORIES, BYTES, FILES_READ, BYTES_READ, EXCLUDED).forEach(name -> progress.count(name, 0));
    }

    void throwIfCancelled() {
        progress.throwIfCancelled();
    }

    void added(Body body) {
        progress.count(body instanceof Body.Directory ? DIRECTORIES : FILES, 1);
        if (body instanceof Body.RegularFile file) {
            progress.count(BYTES, file.content().length());
        }
    }

    void readFile() {
        progress.count(FILES_READ, 1);
    }

    void readBytes(long count) {
        progress.count(BYTES_READ, count);
    }

    void excluded() {
        progress.count(EXCLUDED, 1);
    }

    void notice(EntryPath path, String message) {
        progress.notice(path.bytes(), message);
    }

    void forbidden(EntryPath path) {
        notice(path, "Left out: it holds Coffer's own data.");
    }

    void failed(EntryPath path, FileException failure) {
        if (failure.is(FileException.Kind.MISSING)) {
            notice(path, "It vanished while the backup ran.");
        } else {
            progress.problem(path.bytes(), "It could not be read: " + failure.getMessage() + ".");
        }
    }

    /** The path is in parts, since it may be what is past a limit. */
    void pastLimit(EntryPath folder, EntryName name, LimitException limit) {
        ByteString before =
                folder.names().isEmpty() ? ByteString.EMPTY : folder.bytes().concat(ByteString.copyFromUtf8("/"));
        progress.problem(before.concat(name.bytes()), limit.getMessage());
    }
}
