package dev.coffer.replica;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.records.RecordType;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The replicas that a repository has had, whether they are configured now or not. */
public final class KnownReplicas {
    private static final String LIST = "replicas";
    private static final RecordType<Known> TYPE =
            new RecordType<>(ObjectKind.SETTING, "replica", Known.class, known -> List.of(LIST));

    /**
     * What the primary remembers of one.
     *
     * @param made whether it was ever reached, after which an empty store means that it is away
     * @param tendedAt when it last had its verify, retention and reclaim
     */
    public record Known(
            String name,
            Instant since,
            boolean made,
            @Nullable Instant tendedAt) {}

    private final Repository primary;
    private final KeyedHash ids;

    public KnownReplicas(Repository primary) {
        this.primary = primary;
        this.ids = primary.hashFor("coffer replica ids");
    }

    public Optional<Known> find(String name) {
        return primary.records().find(TYPE, ids.idOf(name)).map(Stored::value);
    }

    public List<Known> all() {
        List<Known> all = new ArrayList<>();
        primary.records().forEach(TYPE, LIST, known -> all.add(known.value()));
        return all;
    }

    public void noteTended(String name, Instant now) {
        find(name).ifPresent(old -> save(new Known(name, old.since(), old.made(), now)));
    }

    Known register(String name, Instant now) {
        return find(name).orElseGet(() -> save(new Known(name, now, false, null)));
    }

    Known save(Known known) {
        return primary.records().put(TYPE, ids.idOf(known.name()), known).value();
    }

    /** No erase reaches it after this. */
    public void forget(String name) {
        new OwedErases(primary).giveUp(name);
        primary.copies().retain(name, any -> false);
        primary.records().delete(TYPE, ids.idOf(name));
    }
}
