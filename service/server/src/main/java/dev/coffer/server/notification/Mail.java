package dev.coffer.server.notification;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.coffer.server.api.ChannelJson;
import dev.coffer.server.api.ChannelJson.SecurityEnum;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Sends a message over SMTP. */
final class Mail {
    private Mail() {}

    static Outcome send(Channel channel, Message message, @Nullable String link, Duration patience) {
        ChannelJson settings = channel.settings();
        try {
            Transport.send(compose(settings, message, link, patience), settings.getUser(), settings.getPassword());
            return Outcome.DELIVERED;
        } catch (AuthenticationFailedException e) {
            return Outcome.failed(channel.host() + " refused the user or password.");
        } catch (SendFailedException e) {
            boolean some = ArrayUtils.isNotEmpty(e.getValidSentAddresses());
            List<String> missed = Stream.of(e.getInvalidAddresses(), e.getValidUnsentAddresses())
                    .filter(Objects::nonNull)
                    .flatMap(Arrays::stream)
                    .map(Address::toString)
                    .toList();
            return new Outcome(
                    some,
                    channel.host() + " refused the mail"
                            + (some
                                    ? " for " + String.join(", ", missed) + "."
                                    : ". Check from and to, and whether it needs a user."));
        } catch (MessagingException e) {
            return String.valueOf(e.getMessage()).startsWith("STARTTLS is required")
                    ? Outcome.failed(channel.host() + " does not offer STARTTLS.")
                    : Outcome.failed(channel.host(), e);
        }
    }

    private static MimeMessage compose(ChannelJson settings, Message message, @Nullable String link, Duration patience)
            throws MessagingException {
        InternetAddress from = address(requireNonNull(settings.getFrom()));
        MimeMessage mail = new MimeMessage(session(settings, from, patience));
        mail.setFrom(from);
        for (String to : requireNonNull(settings.getTo())) {
            mail.addRecipient(MimeMessage.RecipientType.TO, address(to));
        }
        mail.setSubject(message.title());
        mail.setSentDate(Date.from(message.at()));
        mail.setHeader("Auto-Submitted", "auto-generated");
        mail.setText(message.text() + (link == null ? "\n" : "\n\n" + link + "\n"), UTF_8.name());
        return mail;
    }

    /** Parsing alone leaves a name that is not ASCII unencoded. */
    private static InternetAddress address(String text) throws MessagingException {
        try {
            InternetAddress parsed = new InternetAddress(text);
            return new InternetAddress(parsed.getAddress(), parsed.getPersonal(), UTF_8.name());
        } catch (UnsupportedEncodingException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Session session(ChannelJson settings, InternetAddress from, Duration patience) {
        Properties properties = new Properties();
        BiConsumer<String, @Nullable Object> set =
                (name, value) -> properties.setProperty("mail." + name, String.valueOf(value));
        // The message's id is made from this, and else from the server's own user and host.
        set.accept("from", from.getAddress());
        set.accept("smtp.host", settings.getHost());
        set.accept("smtp.port", settings.getPort());
        set.accept("smtp.ssl.enable", settings.getSecurity() == SecurityEnum.TLS);
        set.accept("smtp.starttls.enable", settings.getSecurity() == SecurityEnum.STARTTLS);
        set.accept("smtp.starttls.required", settings.getSecurity() == SecurityEnum.STARTTLS);
        set.accept("smtp.ssl.checkserveridentity", true);
        set.accept("smtp.sendpartial", true);
        set.accept("smtp.quitwait", false);
        set.accept("smtp.connectiontimeout", patience.toMillis());
        set.accept("smtp.timeout", patience.toMillis());
        set.accept("smtp.writetimeout", patience.toMillis());
        return Session.getInstance(properties);
    }
}
