package dev.coffer.server.replica;

import com.google.protobuf.ByteString;
import dev.coffer.error.UnavailableException;
import dev.coffer.progress.Progress;
import dev.coffer.server.http.Problem;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Why the last try at some work on a replica failed.
 *
 * @param away whether the replica could not be reached at all
 */
record Trouble(String detail, boolean away, Instant since) {
    /** Performs work, and tells of its failure or of the first problem that it notes. Being cancelled is neither. */
    static Optional<Trouble> of(Progress progress, InstantSource clock, Consumer<Progress> work) {
        Progress own = progress.aside();
        try {
            work.accept(own);
            return own.problems().first().stream()
                    .findFirst()
                    .map(problem -> new Trouble(problem.message(), false, clock.instant()));
        } catch (RuntimeException e) {
            progress.throwIfCancelled();
            return Optional.of(new Trouble(Problem.of(e).detail(), e instanceof UnavailableException, clock.instant()));
        } finally {
            own.counts().forEach(progress::count);
            own.notices().first().forEach(notice -> progress.notice(ByteString.EMPTY, notice.message()));
        }
    }

    /** The same trouble goes on since it was first seen. */
    Trouble after(Optional<Trouble> earlier) {
        return earlier.filter(old -> old.away == away)
                .map(old -> new Trouble(detail, away, old.since))
                .orElse(this);
    }
}
