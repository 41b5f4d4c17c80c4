package dev.coffer.server.cluster;

import dev.coffer.server.peers.Peers;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.stereotype.Component;

/** A node's view of its cluster. A lone server has none of these. */
@Component
final class ClusterMetrics {
    ClusterMetrics(Peers peers, MeterRegistry meters) {
        peers.cluster().ifPresent(cluster -> {
            Gauge.builder(
                            "coffer.cluster.nodes",
                            () -> cluster.membership().roster().members().size())
                    .description("Nodes that hold a lease; 0 while this one is out of its cluster")
                    .register(meters);
            Gauge.builder("coffer.cluster.leader", () -> peers.isLeader() ? 1 : 0)
                    .description("1 if this node does the maintenance, and starts what is scheduled")
                    .register(meters);
        });
    }
}
