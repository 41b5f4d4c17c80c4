package dev.coffer.remote.cloud;

import java.io.InputStream;
import java.time.Duration;
import org.apache.commons.io.input.ProxyInputStream;

/** When a call last moved a byte. */
public final class Pulse {
    private volatile long lastNanos = System.nanoTime();

    public void beat() {
        lastNanos = System.nanoTime();
    }

    public InputStream follow(InputStream in) {
        return new ProxyInputStream(in) {
            @Override
            protected void afterRead(int count) {
                beat();
            }
        };
    }

    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastNanos);
    }
}
