package dev.coffer.server.replica;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.replica.KnownReplicas;
import dev.coffer.replica.KnownReplicas.Known;
import dev.coffer.replica.OwedErases;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.ReplicaJson;
import dev.coffer.server.peers.Peers;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.springframework.stereotype.Component;

/** A replica as the API, the status and the metrics show it. It never asks the replica's store. */
@Component
final class ReplicaView {
    private static final Duration MAX_LAG = Duration.ofDays(1);
    private static final Duration MAX_LAG_OF_AN_ARCHIVE = Duration.ofDays(45);

    private final Peers peers;

    private final Replicas replicas;
    private final KnownReplicas known;
    private final OwedErases erases;
    private final InstantSource clock;
    private final Instant startedAt;

    ReplicaView(Repository repository, Replicas replicas, InstantSource clock, Peers peers) {
        this.peers = peers;

        this.replicas = replicas;
        this.known = new KnownReplicas(repository);
        this.erases = new OwedErases(repository);
        this.clock = clock;
        this.startedAt = clock.instant();
    }

    List<ReplicaJson> all() {
        return Stream.concat(
                        replicas.all().stream().map(this::of),
                        replicas.removed().stream().map(this::ofRemoved))
                .toList();
    }

    ReplicaJson of(Keeper keeper) {
        Optional<Known> remembered = known.find(keeper.name);
        Lag.Waiting waiting = keeper.lag.total();
        Optional<Trouble> trouble = keeper.trouble();
        // What was there before the replica has waited only since that came.
        Instant since = remembered.map(Known::since).orElse(startedAt);
        Duration lag = Optional.ofNullable(waiting.oldest())
                .map(oldest -> Duration.between(ObjectUtils.max(oldest, since), clock.instant()))
                .orElse(Duration.ZERO);
        return new ReplicaJson()
                .name(keeper.name)
                .location(keeper.store.store().location())
                .archive(keeper.settings.archive())
                .jobs(keeper.settings.jobs())
                .state(stateOf(keeper, trouble, waiting))
                .detail(trouble.map(Trouble::detail).orElse(null))
                .troubleSince(trouble.map(Trouble::since).orElse(null))
                .waitingSnapshots(waiting.snapshots())
                .lagSeconds(Math.max(0, lag.toSeconds()))
                .maxLagSeconds(requireNonNullElse(
                                keeper.settings.maxLag(), keeper.settings.archive() ? MAX_LAG_OF_AN_ARCHIVE : MAX_LAG)
                        .toSeconds())
                .pendingErases(erases.since(keeper.name).size())
                .tendedAt(remembered.map(Known::tendedAt).orElse(null));
    }

    private ReplicaJson ofRemoved(Known removed) {
        return new ReplicaJson()
                .name(removed.name())
                .state(ReplicaJson.StateEnum.REMOVED)
                .pendingErases(erases.since(removed.name()).size())
                .tendedAt(removed.tendedAt());
    }

    private ReplicaJson.StateEnum stateOf(Keeper keeper, Optional<Trouble> trouble, Lag.Waiting waiting) {
        if (!peers.isLeader()) {
            return ReplicaJson.StateEnum.PAUSED;
        }
        if (trouble.isPresent()) {
            return trouble.get().away() ? ReplicaJson.StateEnum.AWAY : ReplicaJson.StateEnum.FAILED;
        }
        return keeper.wasTried() && !keeper.replica.isBusy() && waiting.snapshots() == 0
                ? ReplicaJson.StateEnum.CURRENT
                : ReplicaJson.StateEnum.WORKING;
    }
}
