package dev.coffer.server.task;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The first and the last lines that a task has logged, few enough to fit in its record. Safe for many threads. */
final class TaskLog {
    private static final int FIRST_LINES = 50;
    private static final int LAST_LINES = 150;
    private static final int MAX_LINE_CHARS = 400;

    record Line(Instant time, String text) {}

    private final List<Line> first = new ArrayList<>();
    private final Deque<Line> last = new ArrayDeque<>();
    private long dropped;

    synchronized void add(Instant time, String text) {
        Line line = new Line(time, printable(StringUtils.abbreviate(text, MAX_LINE_CHARS)));
        if (first.size() < FIRST_LINES) {
            first.add(line);
            return;
        }
        last.add(line);
        if (last.size() > LAST_LINES) {
            last.removeFirst();
            dropped++;
        }
    }

    synchronized List<Line> lines() {
        List<Line> lines = new ArrayList<>(first);
        if (dropped > 0) {
            lines.add(new Line(last.getFirst().time(), "(" + dropped + " lines are left out here.)"));
        }
        lines.addAll(last);
        return lines;
    }

    /** A program's output must not forge a line of a log, or steer a terminal. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]", " ");
    }
}
