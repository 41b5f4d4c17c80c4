package dev.coffer.parity;

import dev.coffer.store.MemoryStore;
import dev.coffer.store.Store;
import dev.coffer.store.StoreContract;

class ParityContractTest extends StoreContract {
    private final Store store = ParityStore.over(new MemoryStore(), true);

    @Override
    protected Store store() {
        return store;
    }
}
