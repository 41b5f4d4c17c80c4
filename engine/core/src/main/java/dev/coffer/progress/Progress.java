package dev.coffer.progress;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.apache.commons.lang3.StringUtils;

/** The running account of one backup or restore. Safe for many threads. */
public final class Progress {
    private static final int MAX_NOTES_KEPT = 1000;
    private static final int MAX_NOTE_PATH_CHARS = 1024;

    /** Something to tell about one path, in its {@link Spelling}. */
    public record Note(String path, String message) {}

    /** The first notes of one sort, and how many there were in all. */
    public record Notes(long count, List<Note> first) {
        private static final int MAX_STORED = 100;
        private static final int MAX_STORED_CHARS = 15_000;

        /** Few enough for a record to stay within its limit, however their text is escaped. */
        public Notes shortened() {
            AtomicInteger chars = new AtomicInteger();
            return new Notes(
                    count,
                    first.stream()
                            .limit(MAX_STORED)
                            .takeWhile(note -> chars.addAndGet(note.path().length()
                                            + note.message().length())
                                    <= MAX_STORED_CHARS)
                            .toList());
        }
    }

    /** Work that was told to stop has stopped. */
    public static final class CancelledException extends RuntimeException {
        CancelledException() {
            super("Cancelled.");
        }
    }

    private final Map<String, LongAdder> counts = new ConcurrentHashMap<>();
    private final NoteList problems = new NoteList();
    private final NoteList notices = new NoteList();
    private final AtomicBoolean cancelled;

    public Progress() {
        this(new AtomicBoolean());
    }

    private Progress(AtomicBoolean cancelled) {
        this.cancelled = cancelled;
    }

    /** For a step that keeps an account of its own, and is cancelled with this. */
    public Progress aside() {
        return new Progress(cancelled);
    }

    /** Adds to a counter, whose name is part of the API. */
    public void count(String counter, long amount) {
        counts.computeIfAbsent(counter, name -> new LongAdder()).add(amount);
    }

    public Map<String, Long> counts() {
        Map<String, Long> sums = new TreeMap<>();
        counts.forEach((counter, sum) -> sums.put(counter, sum.sum()));
        return sums;
    }

    /** Something that was asked for was not done. */
    public void problem(ByteString path, String message) {
        problems.add(path, message);
    }

    /** Something is worth knowing, but nothing is missing. */
    public void notice(ByteString path, String message) {
        notices.add(path, message);
    }

    public Notes problems() {
        return problems.copy();
    }

    public Notes notices() {
        return notices.copy();
    }

    public void cancel() {
        cancelled.set(true);
    }

    public boolean isCancelled() {
        return cancelled.get();
    }

    /** Work calls this at least once for each entry and each megabyte. */
    public void throwIfCancelled() {
        if (isCancelled()) {
            throw new CancelledException();
        }
    }

    private static final class NoteList {
        private final List<Note> first = new ArrayList<>();
        private long count;

        synchronized void add(ByteString path, String message) {
            if (count++ < MAX_NOTES_KEPT) {
                first.add(new Note(StringUtils.abbreviateMiddle(Spelling.of(path), "…", MAX_NOTE_PATH_CHARS), message));
            }
        }

        synchronized Notes copy() {
            return new Notes(count, List.copyOf(first));
        }
    }
}
