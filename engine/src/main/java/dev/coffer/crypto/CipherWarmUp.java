package dev.coffer.crypto;

import dev.coffer.encoding.RandomId;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.util.SplittableRandom;

/**
 * The JDK uses the CPU's AES instructions only in code that its JIT has compiled, which takes thousands of calls.
 * A backup makes one call a megabyte, so left alone it would encrypt some forty times slower for gigabytes.
 */
public final class CipherWarmUp {
    private static final int CALLS = 20_000;
    private static final int SHORT_BYTES = 250;
    // Long input takes other branches, and a branch that was never taken throws the compiled code away.
    private static final int LONG_BYTES = 70_000;
    private static final int CALLS_PER_LONG_ONE = 400;

    private CipherWarmUp() {}

    public static void run() {
        RandomId id = new RandomId(0, 0);
        Header header = Header.draw(ObjectKind.PACK, 0, new SplittableRandom(0));
        ObjectCipher cipher = new ObjectCipher(new byte[Hkdf.KEY_BYTES], id, ObjectName.pack(id), header);
        for (int call = 0; call < CALLS; call++) {
            int length = (call % CALLS_PER_LONG_ONE < 1 ? LONG_BYTES : SHORT_BYTES) + call % 37;
            cipher.seal(call, new byte[length]);
        }
    }
}
