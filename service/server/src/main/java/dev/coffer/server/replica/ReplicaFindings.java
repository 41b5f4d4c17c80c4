package dev.coffer.server.replica;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.server.api.ReplicaJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tells of replicas that are behind or in trouble, in the status and as metrics. */
@Component
final class ReplicaFindings implements FindingSource {
    private final Peers peers;
    private final ReplicaView view;

    ReplicaFindings(Replicas replicas, ReplicaView view, MeterRegistry meters, Peers peers) {
        this.peers = peers;
        this.view = view;
        for (Keeper keeper : replicas.all()) {
            gauge(
                    meters,
                    keeper,
                    "lag.seconds",
                    "How long the oldest snapshot has waited for its copy",
                    ReplicaJson::getLagSeconds);
            gauge(
                    meters,
                    keeper,
                    "waiting.snapshots",
                    "Snapshots that wait for their copy",
                    ReplicaJson::getWaitingSnapshots);
            gauge(
                    meters,
                    keeper,
                    "pending.erases",
                    "Erases that the replica has yet to carry out",
                    ReplicaJson::getPendingErases);
            gauge(
                    meters,
                    keeper,
                    "ok",
                    "1 if the last work on the replica succeeded",
                    replica -> replica.getDetail() == null ? 1 : 0);
        }
    }

    @Override
    public boolean isTheLeaders() {
        return true;
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        if (!caller.mayEverywhere(Scope.MONITOR) || peers.isFollower()) {
            return List.of();
        }
        return view.all().stream()
                .filter(replica -> replica.getState() != ReplicaJson.StateEnum.PAUSED)
                .flatMap(replica -> of(replica).stream())
                .toList();
    }

    private static List<Finding> of(ReplicaJson replica) {
        List<Finding> findings = new ArrayList<>();
        String subject = "The replica " + replica.getName();
        if (replica.getState() == ReplicaJson.StateEnum.FAILED) {
            findings.add(Finding.error(
                    "replica-failed", subject + " is in trouble. " + replica.getDetail(), replica.getTroubleSince()));
        }
        if (replica.getState() == ReplicaJson.StateEnum.AWAY && !Boolean.TRUE.equals(replica.getArchive())) {
            findings.add(Finding.warning(
                    "replica-away", subject + " cannot be reached. " + replica.getDetail(), replica.getTroubleSince()));
        }
        if (requireNonNullElse(replica.getLagSeconds(), 0L) > requireNonNullElse(replica.getMaxLagSeconds(), 0L)) {
            findings.add(Finding.error(
                    "replica-behind",
                    subject
                            + " lacks snapshots that have waited longer than its max-lag. See that it can be reached, and GET /api/v1/replicas.",
                    null));
        }
        if (requireNonNull(replica.getPendingErases()) > 0) {
            findings.add(Finding.warning(
                    "replica-erase-pending",
                    subject + " may still have what an erase has named. It is erased there once it can be.",
                    null));
        }
        return findings;
    }

    /** In a cluster, only the leader knows. */
    private void gauge(
            MeterRegistry meters,
            Keeper keeper,
            String name,
            String help,
            Function<ReplicaJson, @Nullable Number> value) {
        Gauge.builder(
                        "coffer.replica." + name,
                        () -> peers.isFollower() ? Double.NaN : requireNonNull(value.apply(view.of(keeper))))
                .description(help)
                .tag("replica", keeper.name)
                .register(meters);
    }
}
