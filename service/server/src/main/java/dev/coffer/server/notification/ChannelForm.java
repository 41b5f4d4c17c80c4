package dev.coffer.server.notification;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.server.api.ChannelJson;
import dev.coffer.server.api.ChannelJson.SecurityEnum;
import dev.coffer.server.api.ChannelJson.TypeEnum;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.http.StrictJson;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Checks and tidies a channel as an admin sent it. No error repeats a value, which might be a secret. */
final class ChannelForm {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");
    private static final List<String> READ_ONLY_FIELDS = List.of("name", "target", "lastError");
    private static final List<String> WEB_FIELDS = List.of("type", "url", "signingKey", "token");
    private static final List<String> MAIL_FIELDS =
            List.of("type", "host", "port", "security", "user", "password", "from", "to");
    private static final int MAX_FIELD_CHARS = 4096;
    private static final int MAX_RECIPIENTS = 50;
    private static final int MAX_PORT = 65_535;

    private ChannelForm() {}

    /** A secret that is left out is taken from {@code old}, unless it would then go somewhere else. An empty one is removed. */
    static Channel read(String name, ChannelJson sent, @Nullable Channel old) {
        if (!NAME.matcher(name).matches()) {
            throw new InvalidInputException(
                    Spelling.quote(name)
                            + " is not a channel's name. Use up to 100 letters, digits and . _ -, starting with a letter or digit.");
        }
        check(name.equals(requireNonNullElse(sent.getName(), name)), "name differs from the channel in the address");
        TypeEnum type = JsonBody.required("type", sent.getType());
        List<String> fields = type == TypeEnum.SMTP ? MAIL_FIELDS : WEB_FIELDS;
        for (String field : StrictJson.toTree(sent).without(READ_ONLY_FIELDS).propertyNames()) {
            check(fields.contains(field), "%s is not for the type %s, which takes %s".formatted(field, type, fields));
        }
        ChannelJson before = old != null && old.settings().getType() == type ? old.settings() : new ChannelJson(type);
        return new Channel(name, type == TypeEnum.SMTP ? mail(sent, before) : web(sent, before));
    }

    private static ChannelJson web(ChannelJson sent, ChannelJson before) {
        String url = JsonBody.required("url", sent.getUrl() == null ? before.getUrl() : tidy("url", sent.getUrl()));
        checkUrl(url);
        ChannelJson kept = url.equals(before.getUrl()) ? before : new ChannelJson();
        String key = sent.getSigningKey() == null ? kept.getSigningKey() : tidy("signingKey", sent.getSigningKey());
        String token = sent.getToken() == null ? kept.getToken() : tidy("token", sent.getToken());
        check(
                key != null || sent.getType() != TypeEnum.WEBHOOK,
                "signingKey is missing. A webhook needs one, and anew when its url changes");
        if (key != null) {
            var unused = new Signer(key);
        }
        check(token == null || token.matches("[!-~]+"), "token may have only ASCII letters, digits and punctuation");
        return new ChannelJson(sent.getType()).url(url).signingKey(key).token(token);
    }

    private static void checkUrl(String text) {
        String fault = "url must be an address such as https://example.com/hook";
        try {
            URI url = new URI(text);
            check(text.matches("(?i)https?://.+") && url.getHost() != null && url.getPort() <= MAX_PORT, fault);
            check(url.getRawUserInfo() == null, "url may not hold a user or password. Give a token instead");
        } catch (URISyntaxException e) {
            check(false, fault);
        }
    }

    private static ChannelJson mail(ChannelJson sent, ChannelJson before) {
        String host = JsonBody.required("host", tidy("host", sent.getHost()));
        check(
                host.matches("[\\w.-]+|[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,7}"),
                "host must be a name or an IP address, with no port");
        SecurityEnum security = requireNonNullElse(sent.getSecurity(), SecurityEnum.STARTTLS);
        int port = requireNonNullElse(
                sent.getPort(),
                switch (security) {
                    case STARTTLS -> 587;
                    case TLS -> 465;
                    case NONE -> 25;
                });
        check(port >= 1 && port <= MAX_PORT, "port may be 1 to " + MAX_PORT);
        List<String> to = JsonBody.required("to", sent.getTo());
        check(!to.isEmpty() && to.size() <= MAX_RECIPIENTS, "to must have 1 to " + MAX_RECIPIENTS + " addresses");

        String user = tidy("user", sent.getUser());
        boolean sameAccount = host.equals(before.getHost())
                && Objects.equals(port, before.getPort())
                && Objects.equals(user, before.getUser());
        String kept = sameAccount ? before.getPassword() : null;
        String password = sent.getPassword() == null ? kept : oneLine("password", sent.getPassword());
        check(
                user == null || password != null,
                "password is missing. A user needs one, and anew when host, port or user changes");
        check(password == null || user != null, "user is missing, and a password needs one");
        check(
                password == null || security != SecurityEnum.NONE,
                "security must be starttls or tls, or the password would travel unencrypted");
        return new ChannelJson(TypeEnum.SMTP)
                .host(host)
                .port(port)
                .security(security)
                .user(user)
                .password(password)
                .from(address("from", sent.getFrom()))
                .to(to.stream().map(each -> address("to", each)).toList());
    }

    private static String address(String field, @Nullable String sent) {
        String text = JsonBody.required(field, tidy(field, sent));
        String fault = field + " has something other than one mail address, such as ops@example.com";
        try {
            InternetAddress address = new InternetAddress(text, true);
            check(!address.isGroup() && address.getAddress().matches("[ -~]+"), fault);
        } catch (AddressException e) {
            check(false, fault);
        }
        return text;
    }

    private static @Nullable String tidy(String field, @Nullable String text) {
        return text == null ? null : oneLine(field, StringUtils.strip(text, " \t\r\n\uFEFF\u00A0"));
    }

    /** Drops what a file or the clipboard adds to a value. Null if that leaves nothing. */
    private static @Nullable String oneLine(String field, String text) {
        String line = StringUtils.strip(text, "\r\n\uFEFF");
        check(line.length() <= MAX_FIELD_CHARS, field + " may have " + MAX_FIELD_CHARS + " characters");
        check(line.chars().noneMatch(Character::isISOControl), field + " must be one line of text");
        return line.isEmpty() ? null : line;
    }

    private static void check(boolean valid, String fault) {
        if (!valid) {
            throw new InvalidInputException("The field " + fault + ".");
        }
    }
}
