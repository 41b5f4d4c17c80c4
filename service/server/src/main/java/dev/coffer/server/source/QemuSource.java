package dev.coffer.server.source;

import dev.coffer.files.AllowedPaths;
import dev.coffer.files.Status;
import dev.coffer.server.api.QemuSourceJson;
import dev.coffer.server.source.qemu.Disk;
import dev.coffer.server.source.qemu.DiskCopy;
import dev.coffer.server.source.qemu.Monitor;
import dev.coffer.server.source.qemu.NbdListener;
import dev.coffer.server.task.Run;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import java.nio.file.Path;
import java.util.List;
import java.util.random.RandomGenerator;

/** A disk of a running QEMU as it was at one moment. */
final class QemuSource implements Source {
    private final AllowedPaths allowed;
    private final String socket;
    private final String disk;
    private final RandomGenerator random;

    QemuSource(QemuSourceJson json, AllowedPaths allowed, RandomGenerator random) {
        this.allowed = allowed;
        this.socket = Field.allowedPath("source.socket", json.getSocket(), allowed);
        this.disk = Field.line("source.disk", json.getDisk());
        this.random = random;
    }

    /** It gets no SHA-256, as a stream would, since that would mean going through every hole. */
    @Override
    public Intake.Pulled pull(Intake intake) {
        Run run = intake.run();
        ContentWriter content = new ContentWriter(intake.backup().writer(), EntryPath.ROOT);
        try (Monitor monitor = connect(run);
                NbdListener listener = listen()) {
            new DiskCopy(monitor, listener, run)
                    .copy(disk, content, intake.repository().scratch());
        }
        run.progress().count("files", 1);
        return new Intake.Pulled(
                intake.backup().treeOfStream(intake.named(".raw"), content.finish()), null, List.of("length"), null);
    }

    @Override
    public String test(Run run) {
        try (Monitor monitor = connect(run)) {
            listen().close();
            return "QEMU %s has the disk, with %d bytes."
                    .formatted(monitor.version(), Disk.find(monitor, disk).bytes());
        }
    }

    private Monitor connect(Run run) {
        return Monitor.connect(allowed.realPath(socket, Status.Type.SOCKET), run);
    }

    /** Beside the monitor's socket, which is a place that both sides can reach. */
    private NbdListener listen() {
        Path path = Path.of(socket + ".coffer");
        return new NbdListener(allowed.open(String.valueOf(path.getParent())), path, random);
    }
}
