package dev.coffer.server.http;

import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;

/** Reads a JSON request strictly. It ignores the content type, which {@code curl -d} gets wrong unless told. */
public final class JsonBody {
    private static final int MAX_BYTES = 256 << 10;

    private JsonBody() {}

    public static <T> T read(ServerHttpRequest request, Class<T> type) {
        return StrictJson.parse(bytesOf(request), type);
    }

    /** Empty for a request without a body. */
    public static <T> Optional<T> readIfAny(ServerHttpRequest request, Class<T> type) {
        byte[] json = bytesOf(request);
        return json.length == 0 ? Optional.empty() : Optional.of(StrictJson.parse(json, type));
    }

    /** Reads a small body that is of no interest. */
    public static void skip(ServerHttpRequest request) {
        var unused = bytesOf(request);
    }

    private static byte[] bytesOf(ServerHttpRequest request) {
        try (RequestStream body = new RequestStream(request)) {
            byte[] json = body.readNBytes(MAX_BYTES + 1);
            if (json.length > MAX_BYTES) {
                throw new LimitException("A JSON body may have " + MAX_BYTES + " bytes.");
            }
            return json;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The value of a field that the spec requires. */
    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw new InvalidInputException("The field " + field + " is missing.");
        }
        return value;
    }
}
