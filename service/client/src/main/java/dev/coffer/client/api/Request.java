package dev.coffer.client.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.encoding.Json;
import dev.coffer.scratch.Lookahead;
import dev.coffer.wire.Parcel;
import dev.coffer.wire.Parcels;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.stream.Streams;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A request that is being put together. Unless it is sent {@link #once}, it must be safe to repeat. */
public final class Request {
    private static final int PAGE_ITEMS = 1000;

    private final Server server;
    private final String method;
    private final String address;
    private final List<String> query = new ArrayList<>();
    private final Map<String, String> headers = new HashMap<>();
    private HttpRequest.BodyPublisher body = HttpRequest.BodyPublishers.noBody();
    private Duration timeout = Duration.ofMinutes(10);
    private boolean once;

    Request(Server server, String method, String address) {
        this.server = server;
        this.method = method;
        this.address = address;
    }

    /** Null leaves it out. */
    public Request query(String name, @Nullable Object value) {
        if (value != null) {
            query.add(name + "=" + escape(value.toString()));
        }
        return this;
    }

    public Request queries(String name, List<String> values) {
        values.forEach(value -> query(name, value));
        return this;
    }

    public Request header(String name, Object value) {
        headers.put(name, value.toString());
        return this;
    }

    public Request body(HttpRequest.BodyPublisher content) {
        body = content;
        return this;
    }

    public Request json(Object value) {
        return header("Content-Type", "application/json")
                .body(HttpRequest.BodyPublishers.ofByteArray(Json.encode(value)));
    }

    public Request parcels(Iterable<Parcel> parcels) {
        return header("Content-Type", Parcels.MEDIA_TYPE)
                .body(HttpRequest.BodyPublishers.ofByteArray(Parcels.encode(parcels)));
    }

    public Request timeout(Duration time) {
        timeout = time;
        return this;
    }

    public Request once() {
        once = true;
        return this;
    }

    public HttpResponse<byte[]> exchange() {
        return attempt(query, reply -> reply);
    }

    public JsonNode send() {
        return attempt(query, Request::jsonOf);
    }

    public List<Parcel> sendForParcels() {
        return attempt(query, reply -> {
            List<Parcel> parcels = Parcels.decode(reply.body());
            if (!parcels.isEmpty() && !parcels.getLast().problem().isEmpty()) {
                throw Refused.of(Json.decode(parcels.getLast().problem().toByteArray(), JsonNode.class));
            }
            return parcels;
        });
    }

    /** The items of a list. Each page is fetched when its first is wanted. */
    public Stream<JsonNode> items() {
        Iterator<JsonNode> items = new Lookahead<>() {
            private Iterator<JsonNode> page = Collections.emptyIterator();
            private @Nullable List<String> cursor = List.of();

            @Override
            protected @Nullable JsonNode find() {
                while (!page.hasNext() && cursor != null) {
                    JsonNode reply = attempt(
                            Stream.of(query, cursor, List.of("limit=" + PAGE_ITEMS))
                                    .flatMap(List::stream)
                                    .toList(),
                            Request::jsonOf);
                    page = reply.path("items").iterator();
                    cursor = reply.has("next")
                            ? List.of("cursor=" + escape(reply.get("next").asString()))
                            : null;
                }
                return page.hasNext() ? page.next() : null;
            }
        };
        return Streams.of(items);
    }

    static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private <T> T attempt(List<String> parameters, Function<HttpResponse<byte[]>, T> reader) {
        URI uri = URI.create(address + (parameters.isEmpty() ? "" : "?" + String.join("&", parameters)));
        Supplier<T> step = () -> {
            HttpRequest.Builder request = HttpRequest.newBuilder(uri).method(method, body);
            headers.forEach(request::header);
            return reader.apply(server.exchange(request, timeout));
        };
        return once ? step.get() : server.retries().run(step);
    }

    private static JsonNode jsonOf(HttpResponse<byte[]> reply) {
        return Json.decode(reply.body(), JsonNode.class);
    }
}
