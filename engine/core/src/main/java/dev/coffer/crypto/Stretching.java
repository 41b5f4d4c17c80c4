package dev.coffer.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.error.ConflictException;
import dev.coffer.error.DamagedException;
import java.text.Normalizer;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** How much work Argon2id spends on a passphrase. The bounds keep a forged key slot from stalling a start. */
public record Stretching(int memoryKibibytes, int iterations, int lanes) {
    /** The second recommendation of RFC 9106. */
    public static final Stretching DEFAULT = new Stretching(64 << 10, 3, 4);

    private static final int MAX_MEMORY_KIBIBYTES = 128 << 10;
    private static final int MAX_ITERATIONS = 16;
    private static final int MAX_LANES = 16;

    public Stretching {
        boolean bounded = lanes >= 1
                && lanes <= MAX_LANES
                && iterations >= 1
                && iterations <= MAX_ITERATIONS
                && memoryKibibytes >= 8 * lanes
                && memoryKibibytes <= MAX_MEMORY_KIBIBYTES;
        if (!bounded) {
            throw new DamagedException(
                    "A key slot asks for Argon2id with %d KiB, %d iterations and %d lanes, which is out of bounds."
                            .formatted(memoryKibibytes, iterations, lanes));
        }
    }

    /** For a server that is at work, which running out of memory would end. */
    public void requireMemory() {
        if (!hasMemory()) {
            System.gc();
            if (!hasMemory()) {
                throw new ConflictException(
                        "The server is too busy to spare the memory that a new passphrase takes. Try again when fewer backups and restores run.");
            }
        }
    }

    private boolean hasMemory() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory() > 1024L * memoryKibibytes * 3 / 2;
    }

    byte[] stretch(String passphrase, byte[] salt, int length) {
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(memoryKibibytes)
                .withIterations(iterations)
                .withParallelism(lanes)
                .withSalt(salt)
                .build());
        byte[] key = new byte[length];
        // Keyboards differ in how they compose an accented letter.
        argon2.generateBytes(
                Normalizer.normalize(passphrase, Normalizer.Form.NFC).getBytes(UTF_8), key);
        return key;
    }
}
