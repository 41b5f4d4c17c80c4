package dev.coffer.server.source.qemu;

import com.google.protobuf.ByteString;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.tree.ContentWriter;
import java.util.Optional;

/** One copy of a disk, from adding {@link Nodes} to removing them. */
public final class DiskCopy {
    private final Monitor monitor;
    private final NbdListener listener;
    private final Run run;

    public DiskCopy(Monitor monitor, NbdListener listener, Run run) {
        this.monitor = monitor;
        this.listener = listener;
        this.run = run;
    }

    /** Returns only if every byte of the disk was written. */
    public void copy(String name, ContentWriter content, Scratch scratch) {
        Nodes.remove(monitor);
        try (SpillMap clusters = scratch.newMap()) {
            copy(Disk.find(monitor, name), content, new OldClusters(clusters));
        } finally {
            cleanUp();
        }
    }

    private void copy(Disk disk, ContentWriter content, OldClusters clusters) {
        Image image = new Image(content, clusters, run.progress());
        try (NbdConnection old = listener.addNode(monitor, Nodes.OLD, disk.bytes(), clusters);
                NbdConnection copy = listener.addNode(monitor, Nodes.COPY, disk.bytes(), image)) {
            listener.close();
            Nodes.start(monitor, disk);
            run.log("Copying " + disk.bytes() + " bytes as they are at this moment.");
            Optional<String> error = Nodes.awaitCopy(monitor, run.progress()::throwIfCancelled);
            copy.finish();
            old.finish();
            if (error.isPresent()) {
                throw new WorkFailure("QEMU gave the copy up: " + error.get()
                        + ". Either it could not read the disk, or the server was too slow for the guest's writes.");
            }
        }
        if (image.length() != disk.bytes()) {
            throw new WorkFailure("QEMU sent %d of the disk's %d bytes.".formatted(image.length(), disk.bytes()));
        }
    }

    /** A good copy is worth keeping whatever happens here. */
    private void cleanUp() {
        try {
            Nodes.remove(monitor);
        } catch (WorkFailure e) {
            String message = "The backup's nodes may still be in QEMU. The next backup removes them. " + e.getMessage();
            run.log(message);
            run.progress().notice(ByteString.EMPTY, message);
        }
    }
}
