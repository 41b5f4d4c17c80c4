package dev.coffer.server.auth;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.coffer.server.api.ScopeJson;
import java.util.Locale;

/** A kind of thing that a token may do. */
public enum Scope {
    APPEND,
    MONITOR,
    READ,
    ADMIN;

    boolean includes(Scope other) {
        return this == other || this == ADMIN || (this == READ && other == MONITOR);
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Scope fromJson(ScopeJson json) {
        return valueOf(json.name());
    }

    ScopeJson toJson() {
        return ScopeJson.valueOf(name());
    }
}
