package dev.coffer.files;

import com.google.protobuf.ByteString;
import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.coffer.tree.Metadata;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/** This host's users or groups, on Linux; elsewhere none is known. Answers are kept for a while, since they may come over the network. Safe for many threads. */
public final class Accounts {
    public static final Accounts USERS = new Accounts(Libc::getpwuid_r, Libc::getpwnam_r);
    public static final Accounts GROUPS = new Accounts(Libc::getgrgid_r, Libc::getgrnam_r);

    private static final int MAX_KEPT = 4096;
    private static final long KEPT_NANOS = Duration.ofMinutes(10).toNanos();
    private static final int MIN_BUFFER_BYTES = 4 << 10;
    /** A group's record lists all its members. */
    private static final int MAX_BUFFER_BYTES = 16 << 20;

    // Both struct passwd and struct group begin with the name, the password and the number.
    private static final int RECORD_BYTES = 64;
    private static final int NUMBER_AT = 16;

    private interface Query<K> {
        int ask(K key, Pointer record, Pointer buffer, long length, long[] found);
    }

    private final Query<Integer> byNumber;
    private final Query<byte[]> byName;
    private final Map<Long, Metadata.Owner> owners = new ConcurrentHashMap<>();
    private final Map<ByteString, OptionalLong> numbers = new ConcurrentHashMap<>();
    private volatile long keptSince = System.nanoTime();

    private Accounts(Query<Integer> byNumber, Query<byte[]> byName) {
        this.byNumber = byNumber;
        this.byName = byName;
    }

    public static boolean isRoot() {
        return Host.IS_LINUX ? Libc.geteuid() == 0 : "root".equals(System.getProperty("user.name"));
    }

    /** Its name is empty if the host knows none. */
    public Metadata.Owner owner(long number) {
        forgetIfDue();
        return owners.computeIfAbsent(
                number,
                key -> new Metadata.Owner(
                        number,
                        ask(byNumber, (int) number).map(Metadata.Owner::name).orElse(ByteString.EMPTY)));
    }

    public OptionalLong number(ByteString name) {
        forgetIfDue();
        return numbers.computeIfAbsent(
                name,
                key -> ask(byName, Libc.string(name)).stream()
                        .mapToLong(Metadata.Owner::number)
                        .findFirst());
    }

    private void forgetIfDue() {
        if (owners.size() + numbers.size() > MAX_KEPT || System.nanoTime() - keptSince > KEPT_NANOS) {
            keptSince = System.nanoTime();
            owners.clear();
            numbers.clear();
        }
    }

    private static <K> Optional<Metadata.Owner> ask(Query<K> query, K key) {
        for (int length = MIN_BUFFER_BYTES; Host.IS_LINUX && length <= MAX_BUFFER_BYTES; length *= 4) {
            try (Memory record = new Memory(RECORD_BYTES);
                    Memory buffer = new Memory(length)) {
                long[] found = {0};
                if (query.ask(key, record, buffer, length, found) != Errno.ERANGE) {
                    return found[0] == 0 ? Optional.empty() : Optional.of(read(record));
                }
            }
        }
        return Optional.empty();
    }

    private static Metadata.Owner read(Pointer record) {
        Pointer name = record.getPointer(0);
        return new Metadata.Owner(
                Integer.toUnsignedLong(record.getInt(NUMBER_AT)),
                ByteString.copyFrom(name.getByteArray(0, (int) name.indexOf(0, (byte) 0))));
    }
}
