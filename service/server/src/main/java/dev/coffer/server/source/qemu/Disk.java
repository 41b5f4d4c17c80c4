package dev.coffer.server.source.qemu;

import dev.coffer.encoding.Spelling;
import dev.coffer.server.task.WorkFailure;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A disk that is attached to one of the guest's devices.
 *
 * @param device its path among QEMU's objects
 * @param node the block node that the device writes to
 * @param names what a job may call it: the ids of the drive and the device, and the node's name
 */
public record Disk(String device, String node, long bytes, List<String> names) {
    private static final String NAMED_DEVICES = "/machine/peripheral/";

    public static Disk find(Monitor monitor, String name) {
        List<Disk> disks = all(monitor);
        return disks.stream()
                .filter(disk -> disk.names.contains(name))
                .findFirst()
                .orElseThrow(() -> new WorkFailure("The guest has no disk %s. Its disks are %s."
                        .formatted(
                                Spelling.quote(name),
                                disks.stream().map(Disk::names).toList())));
    }

    static List<Disk> all(Monitor monitor) {
        return monitor.query("query-block").stream()
                .filter(block -> block.has("inserted")
                        && !block.path("qdev").asString("").isEmpty())
                .map(block -> of(block, monitor))
                .toList();
    }

    /** Has the device write to another node, between two of its requests. */
    void attach(Monitor monitor, String other) {
        monitor.call("qom-set", Map.of("path", device, "property", "drive", "value", other));
    }

    private static Disk of(JsonNode block, Monitor monitor) {
        String qdev = block.path("qdev").asString("");
        String device = qdev.startsWith("/") ? qdev : NAMED_DEVICES + qdev;
        String id = device.startsWith(NAMED_DEVICES)
                ? device.substring(NAMED_DEVICES.length()).replaceFirst("/.*", "")
                : "";
        String node = block.at("/inserted/node-name").asString("");
        String ownNode = node.equals(Nodes.FILTER) ? Nodes.underFilter(monitor) : node;
        return new Disk(
                device,
                node,
                block.at("/inserted/image/virtual-size").asLong(0),
                Stream.of(block.path("device").asString(""), id, ownNode)
                        .filter(name -> !name.isEmpty())
                        .toList());
    }
}
