package dev.coffer.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.SealedObject;
import dev.coffer.encoding.RandomId;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The newest version of each record, still sealed, and the lists that it is in. One thread writes at a time. */
public final class RecordIndex {
    private final Database database;
    private final KeyedHash listNames;

    public RecordIndex(Database database, Keyring keyring) {
        this.database = database;
        this.listNames = keyring.hashFor("coffer list names");
    }

    public long highestSequence() {
        return database.number(Table.SEQUENCE.key());
    }

    public Optional<SealedObject> newest(ObjectKind kind, RandomId record) {
        return database.get(key(Table.RECORDS, kind, record)).map(row -> toObject(kind, row));
    }

    /** Makes an object the newest version of its record, and moves the record from some lists to others. */
    public void replace(
            SealedObject object,
            long sequence,
            ListPosition position,
            List<String> joined,
            ListPosition oldPosition,
            List<String> left) {
        ObjectName name = object.name();
        Database.Batch batch = new Database.Batch();
        left.forEach(list -> batch.delete(listKey(list, oldPosition.bytes())));
        joined.forEach(list -> batch.put(listKey(list, position.bytes())));
        byte[] highest = ByteBuffer.allocate(Long.BYTES)
                .putLong(Math.max(sequence, highestSequence()))
                .array();
        database.write(batch.put(Table.SEQUENCE.key(), highest)
                .put(
                        key(Table.RECORD_OBJECTS, name.kind(), name.id()),
                        position.id().bytes())
                .put(
                        key(Table.RECORDS, name.kind(), position.id()),
                        ByteString.copyFrom(name.id().bytes())
                                .concat(object.bytes())
                                .toByteArray()));
    }

    /** Notes an object that holds an older version of a record, so that it is not fetched again. */
    public void addSuperseded(ObjectName name, RandomId record) {
        database.write(new Database.Batch().put(key(Table.RECORD_OBJECTS, name.kind(), name.id()), record.bytes()));
    }

    /** Forgets a record of which the store has no object any more. */
    public void remove(ObjectName name, ListPosition position, List<String> lists) {
        Database.Batch batch = new Database.Batch();
        lists.forEach(list -> batch.delete(listKey(list, position.bytes())));
        database.write(batch.delete(key(Table.RECORDS, name.kind(), position.id()))
                .delete(key(Table.RECORD_OBJECTS, name.kind(), name.id())));
    }

    public long horizon() {
        return database.number(Table.HORIZON.key());
    }

    public void setHorizon(long sequence) {
        database.setNumber(Table.HORIZON.key(), sequence);
    }

    public long erasesCleared() {
        return database.number(Table.ERASES_CLEARED.key());
    }

    public void setErasesCleared(long erases) {
        database.setNumber(Table.ERASES_CLEARED.key(), erases);
    }

    public boolean isConfirmed() {
        return database.get(Table.CONFIRMED.key()).isPresent();
    }

    public void setConfirmed(boolean confirmed) {
        byte[] key = Table.CONFIRMED.key();
        database.write(confirmed ? new Database.Batch().put(key) : new Database.Batch().delete(key));
    }

    /** Visits the newest version of every record, as they were at one moment. */
    public void forEachNewest(ObjectKind kind, Consumer<SealedObject> visitor) {
        database.scan(Table.RECORDS.key(new byte[] {kind.letter()}), (key, row) -> {
            visitor.accept(toObject(kind, row));
            return true;
        });
    }

    public void forgetSuperseded(ObjectName name) {
        database.write(new Database.Batch().delete(key(Table.RECORD_OBJECTS, name.kind(), name.id())));
    }

    public boolean knows(ObjectName name) {
        return database.get(key(Table.RECORD_OBJECTS, name.kind(), name.id())).isPresent();
    }

    /** Visits each known object with the id of its record. */
    public void forEachObject(ObjectKind kind, BiConsumer<ObjectName, RandomId> visitor) {
        database.scan(Table.RECORD_OBJECTS.key(new byte[] {kind.letter()}), (key, value) -> {
            visitor.accept(new ObjectName(kind, RandomId.read(key)), RandomId.read(value));
            return true;
        });
    }

    /** Newest first. */
    public List<ListPosition> list(String list, @Nullable ListPosition after, int limit) {
        List<ListPosition> positions = new ArrayList<>();
        byte[] prefix = listKey(list, new byte[0]);
        database.scan(prefix, after == null ? prefix : listKey(list, after.bytes()), (key, value) -> {
            ListPosition position = ListPosition.read(key);
            if (!position.equals(after)) {
                positions.add(position);
            }
            return positions.size() < limit;
        });
        return positions;
    }

    /** The newest of each list whose name is the family's, a slash, and more. */
    public void forFirstOfEach(String family, Consumer<ListPosition> visitor) {
        byte[] prefix = Table.LISTS.key(hash(family));
        List<byte[]> from = new ArrayList<>(List.of(prefix));
        while (!from.isEmpty()) {
            database.scan(prefix, from.removeLast(), (key, value) -> {
                byte[] list = RandomId.read(key).bytes();
                visitor.accept(ListPosition.read(key));
                from.add(Table.LISTS.key(hash(family), list, ListPosition.afterAll()));
                return false;
            });
        }
    }

    private static SealedObject toObject(ObjectKind kind, ByteBuffer row) {
        return new SealedObject(new ObjectName(kind, RandomId.read(row)), ByteString.copyFrom(row));
    }

    private byte[] listKey(String list, byte[] position) {
        return Table.LISTS.key(hash(list.split("/", 2)[0]), hash(list), position);
    }

    private byte[] hash(String name) {
        return Arrays.copyOf(listNames.of(name.getBytes(UTF_8)), RandomId.BYTES);
    }

    private static byte[] key(Table table, ObjectKind kind, RandomId id) {
        return table.key(new byte[] {kind.letter()}, id.bytes());
    }
}
