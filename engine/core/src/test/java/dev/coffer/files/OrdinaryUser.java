package dev.coffer.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Function;
import com.sun.jna.Platform;
import java.util.function.Supplier;

/** Runs work on a thread that has no capabilities, nor have those it starts. Root is then an owner like any other. */
public final class OrdinaryUser {
    private static final int CAPABILITY_VERSION_3 = 0x20080522;

    private OrdinaryUser() {}

    public static <T> T call(Supplier<T> work) {
        return FileThreads.lead("ordinary-user", () -> {
            Object[] thisThreadAndNoCapabilities = {new int[] {CAPABILITY_VERSION_3, 0}, new int[6]};
            assertThat(Function.getFunction(Platform.C_LIBRARY_NAME, "capset").invokeInt(thisThreadAndNoCapabilities))
                    .isZero();
            return work.get();
        });
    }
}
