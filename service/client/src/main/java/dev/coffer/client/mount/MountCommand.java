package dev.coffer.client.mount;

import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.SystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "mount",
        header = "Show the snapshots as read-only folders, until it is stopped.",
        description =
                "The folder gets JOB/SNAPSHOT/ for all that the token may read, and JOB/latest. It needs FUSE 2: libfuse2 on Linux, macFUSE on macOS. Any system can mount the server's /dav/ instead.%n")
public final class MountCommand extends ClientCommand {
    /** A program that waits for the mount cannot be stopped. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    @Parameters(paramLabel = "FOLDER", description = "An empty folder.")
    Path folder = Path.of("");

    @Override
    public Integer call() throws IOException {
        if (SystemUtils.IS_OS_WINDOWS) {
            throw new SetupException(
                    "On Windows, map " + server().url() + "/dav/ as a network drive, with a token as the password.");
        }
        if (!Files.isDirectory(folder) || !PathUtils.isEmptyDirectory(folder)) {
            throw new InvalidInputException(folder + " is not an empty folder.");
        }
        Catalogue catalogue = new Catalogue(session().server(PATIENCE));
        Path real = folder.toRealPath();
        try {
            return new ReadOnlyFiles(catalogue, screen()::say)
                            .serve(
                                    real,
                                    () -> screen().notice("Mounted on " + real + ". Stop this command to unmount."))
                    ? Exit.DONE
                    : Exit.FAILED;
        } catch (UnsatisfiedLinkError e) {
            throw new SetupException("FUSE 2 is not installed. Install libfuse2 and fuse3, or macFUSE.", e);
        }
    }
}
