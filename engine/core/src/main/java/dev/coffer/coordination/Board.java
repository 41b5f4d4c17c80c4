package dev.coffer.coordination;

import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster needs of etcd: keys, leases, and transactions that all nodes see in one order. Keys and values are ASCII
 * or UTF-8 text. A call that fails throws an {@link OutOfClusterException}, and may have had its effect, even twice.
 */
public interface Board {
    /** It is renewed until it is given up. Its keys go when it ends. */
    interface Lease {
        long id();

        /** Ends it now if etcd answers, and else lets it run out. */
        void revoke();

        /** Lets it run out. */
        void abandon();
    }

    /** That a key is absent, or present, and then perhaps with a certain value. */
    record Condition(String key, boolean present, @Nullable String value) {
        static Condition absent(String key) {
            return new Condition(key, false, null);
        }

        static Condition present(String key) {
            return new Condition(key, true, null);
        }

        static Condition equal(String key, String value) {
            return new Condition(key, true, value);
        }
    }

    /** The keys from one up to, and without, another. */
    record Range(String from, String to) {
        public static Range of(String key) {
            return new Range(key, key + '\0');
        }

        static Range under(String prefix) {
            return new Range(prefix, prefix + '\177');
        }
    }

    sealed interface Step {}

    /** The key stays until it is deleted, or its lease ends if it has one. */
    record Put(String key, String value, @Nullable Lease lease) implements Step {}

    record Delete(Range keys) implements Step {}

    record Read(Range keys) implements Step {}

    /**
     * How a transaction went.
     *
     * @param revision rises with each change of any key
     * @param values what the steps have read or, if it was not done, the keys of its conditions
     */
    record Reply(boolean done, long revision, NavigableMap<String, String> values) {
        Optional<String> value(String key) {
            return Optional.ofNullable(values.get(key));
        }

        SortedMap<String, String> under(String prefix) {
            return values.subMap(prefix, Range.under(prefix).to());
        }
    }

    Lease lease(Duration time);

    /** Takes all the steps, of which there may be 128, if all the conditions hold. Every key lies in the folder. */
    Reply run(String folder, List<Condition> conditions, List<Step> steps);

    /** Has the listener called soon after most changes of a key. It must not block. */
    void watch(String folder, String key, Runnable listener);
}
