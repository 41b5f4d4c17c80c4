package dev.coffer;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh workbench. */
public abstract class WithWorkbench {
    protected static final int MIB = 1 << 20;

    @TempDir
    protected Path folder;

    protected Workbench bench;

    @BeforeEach
    final void makeWorkbench() {
        bench = new Workbench(folder.resolve("state"));
    }

    @AfterEach
    final void closeWorkbench() {
        bench.close();
    }
}
