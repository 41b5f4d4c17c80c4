package dev.coffer.server.auth;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Knows when each token was last used. The repository learns it once an hour, not with every request. */
@Component
final class TokenUse {
    private static final Logger LOG = LoggerFactory.getLogger(TokenUse.class);
    private static final Duration SAVE_EVERY = Duration.ofHours(1);

    private final Repository repository;
    private final Map<RandomId, Instant> used = new ConcurrentHashMap<>();
    private final Map<RandomId, Instant> saved = new HashMap<>();

    TokenUse(Repository repository) {
        this.repository = repository;
    }

    void note(Stored<Token> token, Instant now) {
        used.put(token.id(), now);
        if (repository.readOnlyReason().isEmpty() && startSaving(token, now)) {
            Thread.startVirtualThread(() -> save(token.id(), now));
        }
    }

    @Nullable
    Instant last(Stored<Token> token) {
        return used.getOrDefault(token.id(), token.value().lastUsedAt());
    }

    private synchronized boolean startSaving(Stored<Token> token, Instant now) {
        Instant before = saved.getOrDefault(token.id(), token.value().lastUsedAt());
        boolean due = before == null || Duration.between(before, now).abs().compareTo(SAVE_EVERY) >= 0;
        if (due) {
            saved.put(token.id(), now);
        }
        return due;
    }

    /** A restore must work on a full disk, so this may fail. */
    private void save(RandomId id, Instant now) {
        try {
            repository.records().update(Token.TYPE, id, token -> token.usedAt(now));
        } catch (CofferException e) {
            LOG.warn("A token's last use was not saved. {}", e.getMessage());
        }
    }
}
