package dev.coffer.server.http;

import com.fasterxml.jackson.annotation.Nulls;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.json.JsonMapper;

/** Reads a JSON request strictly. It ignores the content type, which {@code curl -d} gets wrong unless told. */
public final class JsonBody {
    private static final int MAX_BYTES = 256 << 10;
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .changeDefaultNullHandling(
                    nulls -> nulls.withContentNulls(Nulls.FAIL).withValueNulls(Nulls.SKIP))
            .build();

    private JsonBody() {}

    public static <T> T read(ServerHttpRequest request, Class<T> type) {
        try (RequestStream body = new RequestStream(request)) {
            byte[] json = body.readNBytes(MAX_BYTES + 1);
            if (json.length > MAX_BYTES) {
                throw new LimitException("A JSON body may have " + MAX_BYTES + " bytes.");
            }
            return Optional.<T>ofNullable(MAPPER.readValue(json, type))
                    .orElseThrow(() -> new InvalidInputException("The body must be a JSON object."));
        } catch (JacksonException e) {
            throw new InvalidInputException(explain(e), e);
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

    private static String explain(JacksonException failure) {
        if (failure instanceof StreamReadException && failure.getLocation() != null) {
            return "The body is not valid JSON at line %d, column %d: %s."
                    .formatted(
                            failure.getLocation().getLineNr(),
                            failure.getLocation().getColumnNr(),
                            failure.getOriginalMessage());
        }
        String field = failure.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
        if (failure instanceof UnrecognizedPropertyException unknown) {
            return "There is no field %s. The fields are %s."
                    .formatted(
                            Spelling.quote(field),
                            unknown.getKnownPropertyIds().stream()
                                    .map(String::valueOf)
                                    .sorted()
                                    .toList());
        }
        if (field.isEmpty()) {
            return "The body must be one JSON object.";
        }
        return "The field %s must be %s."
                .formatted(
                        field,
                        describe(
                                switch (failure) {
                                    case MismatchedInputException mismatch -> mismatch.getTargetType();
                                    case ValueInstantiationException refused ->
                                        refused.getType().getRawClass();
                                    default -> null;
                                }));
    }

    private static String describe(@Nullable Class<?> type) {
        if (type != null && type.isEnum()) {
            return "one of " + Arrays.toString(type.getEnumConstants());
        }
        return switch (type == null ? "" : type.getSimpleName()) {
            case "Instant" -> "a time with a zone, such as 2030-01-31T00:00:00Z";
            case "Boolean" -> "true or false";
            case "Integer", "Long" -> "a whole number";
            case "String" -> "a string";
            case "List", "ArrayList" -> "an array";
            default -> "of the type that /docs shows";
        };
    }
}
