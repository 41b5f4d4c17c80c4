package dev.coffer.remote.s3;

import dev.coffer.remote.HttpTimes;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/**
 * The store's time, from the dates of its replies. The store ends a lock by its own clock, and a lock that this
 * machine's had set years too far could never be taken back.
 */
final class StoreClock implements ExecutionInterceptor {
    private record Reading(Instant date, long nanos) {}

    private volatile @Nullable Reading last;

    /** Up to a second behind, since dates have no fractions. Empty before the first reply. */
    Optional<Instant> now() {
        return Optional.ofNullable(last).map(reading -> reading.date().plusNanos(System.nanoTime() - reading.nanos()));
    }

    @Override
    public void afterTransmission(Context.AfterTransmission context, ExecutionAttributes attributes) {
        HttpTimes.date(context.httpResponse()::firstMatchingHeader)
                .ifPresent(date -> last = new Reading(date, System.nanoTime()));
    }
}
