package dev.coffer.server.auth;

import dev.coffer.error.SetupException;
import org.jspecify.annotations.Nullable;

/** A place in the operator's configuration, for messages that name it. */
record Setting(String name) {
    Setting child(String key) {
        return new Setting(name + "." + key);
    }

    Setting item(int index) {
        return new Setting(name + "[" + index + "]");
    }

    String required(@Nullable String value) {
        if (value == null || value.isBlank()) {
            throw fault("is missing or empty. See docs/access.md.");
        }
        return value.strip();
    }

    void check(boolean valid, String fault) {
        if (!valid) {
            throw fault(fault);
        }
    }

    SetupException fault(String fault) {
        return new SetupException("The setting " + name + " " + fault);
    }
}
