package dev.coffer.server.status;

import dev.coffer.coordination.Member;
import dev.coffer.encoding.RandomId;
import dev.coffer.server.api.NodeJson;
import dev.coffer.server.peers.Peers;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The nodes of a cluster, as the status shows them. */
final class NodeView {
    private NodeView() {}

    /** Null on a lone server, and empty on a node that is out of its cluster. */
    static @Nullable List<NodeJson> of(Peers peers) {
        Optional<RandomId> self = peers.self().map(Member::id);
        return peers.cluster()
                .map(cluster -> cluster.membership().roster())
                .map(roster -> roster.members().stream()
                        .map(node -> new NodeJson()
                                .name(node.name())
                                .url(node.url())
                                .since(node.since())
                                .state(NodeJson.StateEnum.valueOf(node.state().name()))
                                .leader(node.id().equals(roster.leaderId()))
                                .answering(self.equals(Optional.of(node.id()))))
                        .toList())
                .orElse(null);
    }
}
