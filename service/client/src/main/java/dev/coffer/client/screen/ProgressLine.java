package dev.coffer.client.screen;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.StringUtils;

/** A bar with the rate and the time left, on a terminal alone. It fits 80 columns. */
public final class ProgressLine implements AutoCloseable {
    private static final int BAR_CHARS = 20;
    private static final int REDRAW_MILLIS = 200;

    private final Screen screen;
    private final LongSupplier done;
    private final LongSupplier total;
    private final long start = System.nanoTime();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());

    /** In bytes. The total is zero while it is not known. */
    public ProgressLine(Screen screen, LongSupplier done, LongSupplier total) {
        this.screen = screen;
        this.done = done;
        this.total = total;
        if (screen.showsProgress()) {
            var unused = timer.scheduleWithFixedDelay(this::draw, REDRAW_MILLIS, REDRAW_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    static String describe(long done, long total, Duration elapsed) {
        long rate = (long) (done * 1000.0 / Math.max(1, elapsed.toMillis()));
        if (total == 0 || done > total) {
            return "%s  %s/s  %s".formatted(Figures.bytes(done), Figures.bytes(rate), Figures.duration(elapsed));
        }
        double share = (double) done / total;
        return "[%s] %3d%%  %s of %s  %s/s%s"
                .formatted(
                        StringUtils.rightPad("#".repeat((int) (share * BAR_CHARS)), BAR_CHARS, '-'),
                        (int) (share * 100),
                        Figures.bytes(done),
                        Figures.bytes(total),
                        Figures.bytes(rate),
                        rate == 0 ? "" : "  " + Figures.duration(Duration.ofSeconds((total - done) / rate)) + " left");
    }

    @Override
    public void close() {
        timer.close();
        screen.setStatus("");
    }

    private void draw() {
        screen.setStatus(describe(done.getAsLong(), total.getAsLong(), elapsed()));
    }
}
