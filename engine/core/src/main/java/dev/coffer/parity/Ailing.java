package dev.coffer.parity;

import dev.coffer.store.ObjectName;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The objects that this process has found in need of a repair, although they still read. Safe for many threads. */
public final class Ailing {
    private static final Logger LOG = LoggerFactory.getLogger(Ailing.class);
    private static final int MAX_OBJECTS = 10_000;

    private final Set<ObjectName> objects = ConcurrentHashMap.newKeySet();
    private final AtomicLong healedReads = new AtomicLong();

    Ailing() {}

    /** How many reads came right only with the help of a spare. */
    public long healedReads() {
        return healedReads.get();
    }

    /** It stops rising at {@value #MAX_OBJECTS}. */
    public int count() {
        return objects.size();
    }

    void healed(ObjectName name) {
        healedReads.incrementAndGet();
        note(name, "is damaged or lost, and was read with the help of its spare.");
    }

    void note(ObjectName name, String what) {
        if (objects.size() < MAX_OBJECTS && objects.add(name)) {
            LOG.warn("{} {} Run a repair.", name, what);
        }
    }

    void forget(ObjectName name) {
        objects.remove(name);
    }
}
