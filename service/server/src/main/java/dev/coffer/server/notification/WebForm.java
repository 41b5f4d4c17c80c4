package dev.coffer.server.notification;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.encoding.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A message as one kind of receiver takes it over HTTP. */
record WebForm(Map<String, String> headers, String body) {
    private static final int MAX_SLACK_SECTION_CHARS = 3000;

    private record Payload(String type, Instant timestamp, Data data) {}

    private record Data(
            @Nullable String job,
            @Nullable String code,
            String title,
            String detail,
            @Nullable String url) {}

    static WebForm webhook(Message message, @Nullable String link) {
        return json(new Payload(
                message.type(),
                message.at(),
                new Data(message.job(), message.code(), message.title(), message.text(), link)));
    }

    /** Foreign text goes only into a plain-text block, where Slack makes neither mentions nor links of it. */
    static WebForm slack(Message message, @Nullable String link) {
        String plain = StringUtils.abbreviate(escape(message.title() + "\n" + message.text()), MAX_SLACK_SECTION_CHARS);
        List<Object> blocks =
                new ArrayList<>(List.of(section(Map.of("type", "plain_text", "text", plain, "emoji", false))));
        if (link != null) {
            blocks.add(section(Map.of("type", "mrkdwn", "text", "<" + escape(link) + "|Open in Coffer>")));
        }
        return json(Map.of("text", message.title(), "mrkdwn", false, "unfurl_links", false, "blocks", blocks));
    }

    static WebForm ntfy(Message message, @Nullable String link) {
        Map<String, String> headers = new HashMap<>(Map.of(
                "Content-Type",
                "text/plain; charset=utf-8",
                "X-Title",
                message.title(),
                "X-Priority",
                message.isBadNews() ? "high" : "default",
                "X-Tags",
                message.isBadNews() ? "warning" : "white_check_mark"));
        if (link != null) {
            headers.put("X-Click", link);
        }
        return new WebForm(headers, message.text());
    }

    private static Object section(Map<String, Object> text) {
        return Map.of("type", "section", "text", text);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static WebForm json(Object value) {
        return new WebForm(Map.of("Content-Type", "application/json"), new String(Json.encode(value), UTF_8));
    }
}
