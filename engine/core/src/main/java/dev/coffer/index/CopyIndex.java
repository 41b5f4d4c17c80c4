package dev.coffer.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.cache.Copies;
import dev.coffer.encoding.RandomId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Keeps the copies in the database. */
public final class CopyIndex implements Copies {
    private final Database database;

    public CopyIndex(Database database) {
        this.database = database;
    }

    @Override
    public List<String> of(RandomId snapshot) {
        List<String> replicas = new ArrayList<>();
        database.scan(Table.COPIES.key(snapshot.bytes()), (key, value) -> replicas.add(nameIn(key)));
        return replicas;
    }

    @Override
    public void set(RandomId snapshot, String replica, boolean present) {
        byte[] key = Table.COPIES.key(snapshot.bytes(), replica.getBytes(UTF_8));
        if (database.get(key).isPresent() != present) {
            database.write(present ? new Database.Batch().put(key) : new Database.Batch().delete(key));
        }
    }

    @Override
    public void retain(String replica, Predicate<RandomId> test) {
        database.scan(Table.COPIES.key(), (key, value) -> {
            RandomId snapshot = RandomId.read(key);
            if (nameIn(key).equals(replica) && !test.test(snapshot)) {
                set(snapshot, replica, false);
            }
            return true;
        });
    }

    private static String nameIn(ByteBuffer key) {
        return UTF_8.decode(key).toString();
    }
}
