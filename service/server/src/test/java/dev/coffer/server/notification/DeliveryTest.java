package dev.coffer.server.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.crypto.Stretching;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.NoSpaceException;
import dev.coffer.repository.Capacity;
import dev.coffer.repository.Repository;
import dev.coffer.repository.RepositoryOptions;
import dev.coffer.server.api.NotificationEventJson;
import dev.coffer.server.status.Finding;
import dev.coffer.store.DirectoryStore;
import dev.coffer.store.Store;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Accounts, the ledger and a line together, on a real repository and a fake clock. */
class DeliveryTest {
    private final RandomGenerator random = new SecureRandom();
    private final List<Message> delivered = new ArrayList<>();
    private final AtomicInteger refusedWrites = new AtomicInteger();
    private volatile boolean full;
    private Instant now = Instant.parse("2026-01-01T00:00:00Z");
    private List<NotificationEventJson> events = List.of(NotificationEventJson.values());
    private Predicate<Message> accepts = message -> true;
    private int attempts;
    private Repository repository;
    private Ledger ledger;
    private Line line;

    @BeforeEach
    void open(@TempDir Path folder) {
        Store disk = new DirectoryStore(folder.resolve("store"));
        Store store = (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    if (full && method.getName().equals("put")) {
                        refusedWrites.incrementAndGet();
                        throw new NoSpaceException("The disk is full.");
                    }
                    return method.invoke(disk, arguments);
                });
        repository = Repository.open(new RepositoryOptions(
                store,
                folder.resolve("state"),
                "passphrase",
                false,
                1 << 20,
                new Stretching(8, 1, 1),
                new Capacity(1, 64 << 20),
                () -> now,
                random));
        restart();
    }

    @AfterEach
    void close() {
        repository.close();
    }

    @Test
    void eachErrorIsToldOnceAndRecoveryWhenTheLastHasGone() {
        for (String errors :
                List.of("", "failed", "failed", "failed overdue", "overdue", "shrunk retention-paused", "", "")) {
            see("db", errors);
            pass(Duration.ofSeconds(1), false);
        }

        assertThat(delivered).map(Message::type).containsExactly("failed", "overdue", "shrunk", "failed", "recovered");
    }

    @Test
    void aJobHearsOnlyOfItsEvents() {
        events = List.of(NotificationEventJson.OVERDUE);
        List.of("failed", "overdue", "").forEach(errors -> see("db", errors));
        pass(Duration.ofSeconds(1), false);

        assertThat(delivered).map(Message::type).containsExactly("overdue");
    }

    @Test
    void aRestartKeepsWhatWaitsAndRepeatsNothing() {
        see("db", "failed");
        pass(Duration.ofSeconds(1), false);
        see("db", "failed overdue");
        while (!new Ledger(repository).waitingFor("ops").equals(ledger.waitingFor("ops"))) {
            ledger.save();
        }

        restart();
        see("db", "failed overdue");
        pass(Duration.ofSeconds(1), false);

        assertThat(delivered).map(Message::type).containsExactly("failed", "overdue");
    }

    @Test
    void aFullDiskSilencesAndRepeatsNothing() {
        full = true;
        while (refusedWrites.get() < 3) {
            see("db", "failed");
            ledger.save();
            pass(Duration.ofSeconds(1), false);
        }
        assertThat(delivered).hasSize(1);

        full = false;
        while (new Ledger(repository).jobs().isEmpty()) {
            ledger.save();
        }
        restart();
        see("db", "failed");
        assertThat(line.isDue()).isFalse();
    }

    @Test
    void aDeadChannelIsTriedEverLessOftenForADay() {
        accepts = message -> false;
        see("db", "failed");

        pass(Duration.ofMinutes(1), false);
        assertThat(attempts).isEqualTo(5);
        pass(Duration.ofHours(23), false);
        assertThat(attempts).isBetween(140, 150);
        assertThat(ledger.waitingFor("ops")).hasSize(1);

        pass(Duration.ofHours(2), false);
        assertThat(ledger.waitingFor("ops")).isEmpty();
        assertThat(line.fault()).isPresent();
    }

    @Test
    void aMessageThatIsAlwaysRefusedHoldsUpOnlyItsOwnJob() {
        accepts = message -> !(message.job().equals("b") && message.isBadNews());
        List.of("a", "b", "c").forEach(job -> List.of("failed", "").forEach(errors -> see(job, errors)));
        pass(Duration.ofMinutes(1), false);

        assertThat(delivered).map(Message::job).containsExactlyInAnyOrder("a", "a", "c", "c");
    }

    @Test
    void aJobThatFlapsKeepsItsNewestNotices() {
        IntStream.range(0, 100).forEach(i -> see("db", i % 2 == 0 ? "failed" : ""));

        assertThat(ledger.waitingFor("ops"))
                .hasSize(10)
                .last()
                .extracting(Notice::event)
                .isEqualTo(NotificationEventJson.RECOVERED);
    }

    @Test
    void aStormIsOneMessageForPeople() {
        IntStream.range(0, 20_000).forEach(i -> see("j".repeat(95) + i, "overdue"));
        pass(Duration.ofSeconds(5), true);

        assertThat(delivered).map(Message::title).containsExactly("Backup jobs: 20000 overdue");
        assertThat(delivered.getFirst().text()).contains("19985 more").hasSizeLessThan(2500);
    }

    @Test
    void aSummaryBeginsWithTheServer() {
        IntStream.range(0, 20).forEach(i -> see("job-" + i, "failed"));
        see(Account.SERVER, "store-unreachable");
        pass(Duration.ofSeconds(1), true);

        assertThat(delivered.getFirst().text()).startsWith("The backup server cannot reach its store\n");
    }

    @Test
    void aDrizzleIsOneMessageAMinuteForPeople() {
        for (int i = 0; i < 600; i++) {
            see("job-" + i, "overdue");
            pass(Duration.ofSeconds(1), true);
        }
        pass(Duration.ofMinutes(1), true);

        assertThat(delivered).hasSize(10 + 10);
        assertThat(ledger.waitingFor("ops")).isEmpty();
    }

    private void restart() {
        ledger = new Ledger(repository);
        line = new Line("ops", ledger, () -> now);
    }

    private void see(String job, String errors) {
        List<Finding> findings = Arrays.stream(StringUtils.split(errors))
                .map(code -> Finding.error(code, "Something is wrong.", null))
                .toList();
        ledger.change(job, account -> account.after(findings, events, Set.of("ops"), now, () -> RandomId.draw(random)));
    }

    private void pass(Duration time, boolean toPeople) {
        for (Instant end = now.plus(time); now.isBefore(end); now = now.plusSeconds(1)) {
            if (line.isDue()) {
                line.deliver(toPeople, this::receive, () -> true);
            }
        }
    }

    private Outcome receive(Message message) {
        attempts++;
        if (!accepts.test(message)) {
            return Outcome.failed("It answered with 500.");
        }
        delivered.add(message);
        return Outcome.DELIVERED;
    }
}
