package dev.coffer.server.drill;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.RandomId;
import dev.coffer.progress.Progress;
import dev.coffer.server.setup.DrillSettings;
import dev.coffer.server.setup.Settings;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gives a dump the scratch database of its kind, and leaves nothing there. */
@Component
final class ScratchDatabases {
    private static final Duration MAX_CLEARING = Duration.ofMinutes(10);
    private static final int LOOK_FOR_CANCEL_MILLIS = 200;

    record Result(RowCounts counts, Duration duration) {}

    /** Drills take turns, since they share an account: one dump could read another's rows. */
    private record Place(String setting, @Nullable ScratchDatabase database, Semaphore turn) {
        Place(String setting, @Nullable ScratchDatabase database) {
            this(setting, database, new Semaphore(1));
        }
    }

    private final Place postgres;
    private final Place mariadb;
    private final Place sqlite;
    private final InstantSource clock;
    private final RandomGenerator random;

    ScratchDatabases(Settings settings, InstantSource clock, RandomGenerator random) {
        DrillSettings drills = settings.drills();
        this.postgres =
                new Place("postgres", drills.postgres() == null ? null : new ScratchPostgres(drills.postgres()));
        this.mariadb = new Place("mariadb", drills.mariadb() == null ? null : new ScratchMariaDb(drills.mariadb()));
        this.sqlite = new Place("sqlite", new ScratchSqlite(drills.sqlite()));
        this.clock = clock;
        this.random = random;
    }

    /** Empty, with a notice, if there is no scratch server for it. Fails as {@link ScratchDatabase#load} does. */
    Optional<Result> load(Dump dump, Run run) {
        Place place = switch (dump.kind()) {
            case POSTGRES_TEXT, POSTGRES_CUSTOM, POSTGRES_TAR -> postgres;
            case MYSQL_TEXT -> mariadb;
            case SQLITE_TEXT, SQLITE_FILE -> sqlite;
        };
        ScratchDatabase database = place.database();
        if (database == null) {
            String notice = "The dump was not loaded. To have it loaded, name a scratch server in coffer.drills.%s."
                    .formatted(place.setting());
            run.progress().notice(ByteString.EMPTY, notice);
            run.log(notice);
            return Optional.empty();
        }
        awaitTurn(place.turn(), run.progress());
        try {
            return Optional.of(loadAlone(dump, database, run));
        } finally {
            place.turn().release();
        }
    }

    private Result loadAlone(Dump dump, ScratchDatabase database, Run run) {
        database.vet(run);
        database.clear(run);
        String name = ScratchDatabase.PREFIX + RandomId.draw(random);
        run.log("Loading it into " + name + ".");
        Instant start = clock.instant();
        try {
            RowCounts counts = database.load(dump, name, run);
            Duration duration = Duration.between(start, clock.instant());
            return new Result(counts, duration.isNegative() ? Duration.ZERO : duration);
        } finally {
            // A failure here replaces the load's on purpose: a server that went down explains both.
            Run clearing = run.forCleanUp();
            clearing.limitTo(MAX_CLEARING);
            clearing.perform(database::clear);
        }
    }

    private static void awaitTurn(Semaphore turn, Progress progress) {
        try {
            while (!turn.tryAcquire(LOOK_FOR_CANCEL_MILLIS, TimeUnit.MILLISECONDS)) {
                progress.throwIfCancelled();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkFailure("It was interrupted.", e);
        }
    }
}
