package dev.coffer.crypto;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.coffer.encoding.RandomId;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * The JDK uses the CPU's AES instructions only in code that its JIT has compiled, which takes thousands of calls.
 * A backup makes one call a megabyte, so left alone it would encrypt some forty times slower for gigabytes.
 */
public final class CipherWarmUp {
    // Every short length and a long one, since a branch that was never taken throws the compiled code away.
    private static final int SHORT_BYTES = 200;
    private static final int LONG_BYTES = 70_000;
    /** Some 500 MB/s each way, which plain Java does not reach. */
    private static final Duration FAST = Duration.ofNanos(4L * LONG_BYTES);

    private static final int FAST_ROUNDS_WANTED = 20;
    private static final Duration PAUSE = Duration.ofMillis(5);
    /** A CPU without the instructions never gets there. */
    private static final int MAX_ROUNDS = 3000;

    private CipherWarmUp() {}

    /** Goes on until the cipher is fast: a JIT that is busy with a start drops code that is no longer being called. */
    public static void run() {
        if (!hasOptimisingCompiler()) {
            return;
        }
        RandomId id = new RandomId(0, 0);
        Header header = Header.draw(ObjectKind.PACK, 0, new SplittableRandom(0));
        ObjectCipher cipher = new ObjectCipher(new byte[Hkdf.KEY_BYTES], id, ObjectName.pack(id), header);
        int fastRounds = 0;
        for (int round = 0; round < MAX_ROUNDS && fastRounds < FAST_ROUNDS_WANTED; round++) {
            for (int length = 0; length < SHORT_BYTES; length++) {
                cipher.seal(length, new byte[length]);
            }
            long start = System.nanoTime();
            cipher.seal(round, new byte[LONG_BYTES + round % 37]);
            fastRounds += System.nanoTime() - start < FAST.toNanos() ? 1 : 0;
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private static boolean hasOptimisingCompiler() {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("TieredStopAtLevel")
                .getValue()
                .equals("4");
    }
}
