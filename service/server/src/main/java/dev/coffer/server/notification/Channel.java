package dev.coffer.server.notification;

import static java.util.Objects.requireNonNull;

import dev.coffer.server.api.ChannelJson;
import java.net.URI;

/** Where notifications go, with its secrets. */
record Channel(String name, ChannelJson settings) {
    boolean isMail() {
        return settings.getType() == ChannelJson.TypeEnum.SMTP;
    }

    boolean isReadByPeople() {
        return settings.getType() != ChannelJson.TypeEnum.WEBHOOK;
    }

    String host() {
        return requireNonNull(
                isMail()
                        ? settings.getHost()
                        : URI.create(requireNonNull(settings.getUrl())).getHost());
    }

    /** Without the secrets. */
    ChannelJson toJson() {
        return new ChannelJson(settings.getType())
                .name(name)
                .host(settings.getHost())
                .port(settings.getPort())
                .security(settings.getSecurity())
                .user(settings.getUser())
                .from(settings.getFrom())
                .to(settings.getTo())
                .target(host());
    }

    @Override
    public String toString() {
        return name;
    }
}
