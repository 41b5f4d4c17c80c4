package dev.coffer.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.concurrent.TaskGroup;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** What every store must do. Each store's test extends this. */
public abstract class StoreContract {
    private final RandomGenerator random = new Random(1);

    /** An empty store; the same one throughout a test. */
    protected abstract Store store();

    @ParameterizedTest
    @FieldSource("dev.coffer.store.ObjectKind#ORIGINALS")
    void givesBackWhatWasPut(ObjectKind kind) {
        ObjectName name = kind == ObjectKind.DESCRIPTOR ? ObjectName.DESCRIPTOR : newName(kind);
        byte[] bytes = Samples.noise(1, 100_000);

        store().put(name, Payload.of(bytes));

        assertThat(store().read(name, 0, Integer.MAX_VALUE)).isEqualTo(bytes);
        assertThat(store().size(name)).hasValue(bytes.length);
        for (ObjectKind listed : ObjectKind.ORIGINALS) {
            assertThat(list(listed))
                    .isEqualTo(listed == kind ? List.of(new Store.Listed(name, bytes.length)) : List.of());
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 3, abc", "2, 3, cde", "4, 100, ef", "6, 1, ''", "60, 1, ''", "1, 0, ''"})
    void readsAsMuchOfARangeAsThereIs(long offset, int length, String expected) {
        ObjectName name = newName(ObjectKind.PACK);
        store().put(name, Payload.of("abcdef".getBytes(UTF_8)));

        assertThat(store().read(name, offset, length)).asString(UTF_8).isEqualTo(expected);
    }

    @ParameterizedTest
    @FieldSource("dev.coffer.store.ObjectKind#ORIGINALS")
    void takesSparesAsItDoesOtherObjects(ObjectKind kind) {
        ObjectName spare = (kind == ObjectKind.DESCRIPTOR ? ObjectName.DESCRIPTOR : newName(kind)).spare();

        store().put(spare, Payload.of(new byte[] {7}));

        assertThat(store().read(spare, 0, 2)).containsExactly(7);
        assertThat(list(kind.spare())).containsExactly(new Store.Listed(spare, 1));
    }

    @Test
    void tellsAMissingObjectFromAFailure() {
        ObjectName name = newName(ObjectKind.PACK);

        assertThat(store().size(name)).isEmpty();
        assertThatThrownBy(() -> store().read(name, 0, 1))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining(name.path());
    }

    @Test
    void deletesOnceOrTwice() {
        ObjectName name = newName(ObjectKind.SNAPSHOT);
        store().put(name, Payload.of(new byte[1]));

        store().delete(name);
        store().delete(name);

        assertThat(list(ObjectKind.SNAPSHOT)).isEmpty();
    }

    @Test
    void showsNothingOfAPutWhoseBytesEndEarly() {
        ObjectName name = newName(ObjectKind.PACK);

        assertThatThrownBy(() -> store().put(name, new Payload(10, () -> new ByteArrayInputStream(new byte[5]), false)))
                .isInstanceOf(StorageException.class);

        assertThat(store().size(name)).isEmpty();
        assertThat(list(ObjectKind.PACK)).isEmpty();
    }

    @Test
    void takesTheSameObjectTwice() {
        ObjectName name = newName(ObjectKind.PACK);
        store().put(name, Payload.of(new byte[] {7}));

        store().put(name, Payload.of(new byte[] {7}));

        assertThat(store().read(name, 0, 2)).containsExactly(7);
    }

    @Test
    @Tag("thorough")
    protected void listsMoreThanAThousandObjectsPutAtOnce() {
        putAndListAThousandAndOne();
    }

    protected final void putAndListAThousandAndOne() {
        List<ObjectName> names =
                Stream.generate(() -> newName(ObjectKind.PACK)).limit(1001).toList();

        try (TaskGroup puts = new TaskGroup(32)) {
            names.forEach(name -> puts.add(() -> store().put(name, Payload.of(new byte[1]))));
            puts.finish();
        }

        assertThat(list(ObjectKind.PACK)).map(Store.Listed::name).containsExactlyInAnyOrderElementsOf(names);
    }

    protected ObjectName newName(ObjectKind kind) {
        return new ObjectName(kind, RandomId.draw(random));
    }

    protected List<Store.Listed> list(ObjectKind kind) {
        List<Store.Listed> listed = new ArrayList<>();
        store().list(kind, listed::add);
        return listed;
    }
}
