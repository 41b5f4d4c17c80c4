package dev.coffer.records;

import dev.coffer.store.ObjectKind;
import java.util.List;
import java.util.function.Function;

/**
 * A class whose values are stored as records.
 *
 * @param lists names the lists that a value is in
 */
public record RecordType<T>(ObjectKind kind, String name, Class<T> valueClass, Function<T, List<String>> lists) {}
