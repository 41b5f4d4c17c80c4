package dev.coffer.scratch;

import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.encoding.RandomId;
import dev.coffer.store.ObjectKind;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.random.RandomGenerator;

/** Makes sorters, maps and spools, which share one folder and one allowance of memory. Safe for many threads. */
public final class Scratch {
    private final Path folder;
    private final RandomGenerator random;
    private final Keyring keyring;
    private final Semaphore memory;

    public Scratch(Path folder, int memoryBytes, RandomGenerator random) {
        this.folder = folder;
        this.random = random;
        this.keyring = Keyring.draw(random);
        this.memory = new Semaphore(memoryBytes);
    }

    public Sorter newSorter() {
        return new Sorter(this, new Allowance(memory));
    }

    public SpillMap newMap() {
        return new SpillMap(this, new Allowance(memory), keyring.hashFor("coffer scratch keys"));
    }

    public Spool newSpool() {
        return new Spool(this);
    }

    ObjectCipher newCipher() {
        return keyring.newObject(ObjectKind.PACK, random);
    }

    ScratchFile newFile() {
        return new ScratchFile(folder, RandomId.draw(random).toString());
    }
}
