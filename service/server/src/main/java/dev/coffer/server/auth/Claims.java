package dev.coffer.server.auth;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an issuer has said of somebody. */
record Claims(Map<String, Object> values) {
    /** The first of these claims that is one text. */
    Optional<String> first(String... names) {
        return Stream.of(names)
                .map(this::texts)
                .filter(texts -> texts.size() == 1 && !texts.getFirst().isBlank())
                .map(List::getFirst)
                .findFirst();
    }

    /** A claim's value, or the members of its list. Many providers let people enter any address, so that needs proof. */
    List<String> texts(String name) {
        if (name.equals("email") && !texts("email_verified").equals(List.of("true"))) {
            return List.of();
        }
        Object value = find(values, name);
        Stream<?> members = value instanceof Collection<?> list ? list.stream() : Stream.ofNullable(value);
        return members.filter(
                        member -> member instanceof String || member instanceof Number || member instanceof Boolean)
                .map(String::valueOf)
                .toList();
    }

    /** A dot leads into an object, unless a claim has it in its name. */
    private static @Nullable Object find(Map<?, ?> object, String name) {
        int dot = name.indexOf('.');
        if (!object.containsKey(name) && dot > 0 && object.get(name.substring(0, dot)) instanceof Map<?, ?> inner) {
            return find(inner, name.substring(dot + 1));
        }
        return object.get(name);
    }
}
