package dev.coffer.server.notification;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.LimitException;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.ChannelJson;
import dev.coffer.server.job.Job;
import dev.coffer.server.peers.SharedMutex;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import dev.coffer.server.status.FindingsChanged;
import dev.coffer.store.ObjectKind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** The channels in the repository. */
@Component
final class Channels implements FindingSource {
    private static final int MAX_CHANNELS = 100;
    private static final String LIST = "channels";
    private static final RecordType<Channel> TYPE =
            new RecordType<>(ObjectKind.SETTING, "channel", Channel.class, channel -> List.of(LIST, Records.LASTING));

    private final Records records;
    private final KeyedHash ids;
    private final ApplicationEventPublisher events;
    private final SharedMutex saving;

    Channels(Repository repository, ApplicationEventPublisher events) {
        this.records = repository.records();
        this.ids = repository.hashFor("coffer channel ids");
        this.events = events;
        this.saving = new SharedMutex(repository, "saving channels");
    }

    /** By name. */
    List<Channel> all() {
        return records.list(TYPE, LIST, null, MAX_CHANNELS).items().stream()
                .map(Stored::value)
                .sorted(Comparator.comparing(Channel::name))
                .toList();
    }

    Optional<Channel> find(String name) {
        return records.find(TYPE, ids.idOf(name)).map(Stored::value);
    }

    Channel get(String name) {
        return find(name).orElseThrow(() -> new NotFoundException("There is no channel " + Spelling.quote(name) + "."));
    }

    /** Returns whether it is new. */
    boolean put(String name, ChannelJson sent) {
        boolean made = saving.get(() -> {
            Optional<Channel> old = find(name);
            Channel channel = ChannelForm.read(name, sent, old.orElse(null));
            if (old.isEmpty() && records.hasAtLeast(MAX_CHANNELS, LIST)) {
                throw new LimitException("A repository may have " + MAX_CHANNELS + " channels.");
            }
            records.put(TYPE, ids.idOf(name), channel);
            return old.isEmpty();
        });
        if (made) {
            events.publishEvent(new FindingsChanged());
        }
        return made;
    }

    void delete(String name) {
        saving.run(() -> records.delete(TYPE, ids.idOf(get(name).name())));
        events.publishEvent(new FindingsChanged());
    }

    @Override
    public List<Finding> ofJob(Job job) {
        List<String> missing = Stream.ofNullable(job.settings().notifyChannels())
                .flatMap(List::stream)
                .filter(name -> find(name).isEmpty())
                .map(Spelling::quote)
                .toList();
        return missing.isEmpty()
                ? List.of()
                : List.of(Finding.error(
                        "unknown-channel",
                        "The job is to notify %s, but there is no such channel. Make it, or change notifications.channels."
                                .formatted(String.join(" and ", missing)),
                        null));
    }
}
