package dev.coffer.store;

import dev.coffer.error.NotFoundException;

/** The bytes of one object, read a range at a time. */
public record Content(long size, Reader reader) {
    /** As {@link Store#read}. */
    public interface Reader {
        byte[] read(long offset, int maxLength);
    }

    /** Throws a {@link NotFoundException} if there is no such object. */
    public static Content of(Store store, ObjectName name) {
        long size = store.size(name)
                .orElseThrow(() -> new NotFoundException(name + " is missing from " + store.location() + "."));
        return new Content(size, (offset, maxLength) -> store.read(name, offset, maxLength));
    }

    public byte[] read(long offset, int maxLength) {
        return reader.read(offset, maxLength);
    }
}
