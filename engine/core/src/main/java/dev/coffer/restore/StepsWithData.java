package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.error.DamagedException;
import dev.coffer.tree.Body;
import dev.coffer.tree.Piece;
import dev.coffer.tree.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A plan's steps with the parts of its files, which are read ahead from one file into the next. For one thread. */
final class StepsWithData implements Iterator<ReadAhead.Step<RestoreStep>>, AutoCloseable {
    private final Reading reading;
    private final Iterator<RestoreStep> plan;
    /** Given to the read-ahead, and not yet back. */
    private final Deque<RestoreStep> underway = new ArrayDeque<>();

    private @Nullable Iterator<Piece> pieces;
    private long bytesLeft;
    private @Nullable ReadAhead<RestoreStep> ahead;

    StepsWithData(Reading reading, Iterator<RestoreStep> plan) {
        this.reading = reading;
        this.plan = plan;
    }

    @Override
    public boolean hasNext() {
        return !underway.isEmpty() || hasMoreToGive();
    }

    /** Damage fails a whole batch. The steps that were under way are then read one by one, to lose only what is lost. */
    @Override
    public ReadAhead.Step<RestoreStep> next() {
        if (ahead == null && underway.isEmpty()) {
            ahead = reading.ahead(new Feed(), StepsWithData::need);
        }
        if (ahead != null) {
            try {
                ReadAhead.Step<RestoreStep> step = ahead.next();
                underway.remove();
                return step;
            } catch (DamagedException e) {
                close();
            }
        }
        return readAlone(underway.remove());
    }

    @Override
    public void close() {
        if (ahead != null) {
            ahead.close();
            ahead = null;
        }
    }

    private ReadAhead.Step<RestoreStep> readAlone(RestoreStep step) {
        if (need(step).isEmpty()) {
            return new ReadAhead.Step<>(step, ByteString.EMPTY);
        }
        try (ReadAhead<RestoreStep> one = reading.ahead(List.of(step).iterator(), StepsWithData::need)) {
            return one.next();
        } catch (DamagedException e) {
            return new ReadAhead.Step<>(new RestoreStep.Lost(e.getMessage()), ByteString.EMPTY);
        }
    }

    private boolean hasMoreToGive() {
        return pieces != null || plan.hasNext();
    }

    private static Optional<ChunkRef> need(RestoreStep step) {
        return step instanceof RestoreStep.Part part
                ? Optional.ofNullable(part.piece().chunk())
                : Optional.empty();
    }

    private final class Feed implements Iterator<RestoreStep> {
        @Override
        public boolean hasNext() {
            return hasMoreToGive();
        }

        @Override
        public RestoreStep next() {
            underway.add(pieces == null ? nextOfPlan() : nextPart(pieces));
            return underway.getLast();
        }

        private RestoreStep nextOfPlan() {
            RestoreStep step = plan.next();
            if (step instanceof RestoreStep.Put put
                    && !put.laterLink()
                    && put.located().entry().body() instanceof Body.RegularFile(Span content)
                    && content.length() > 0) {
                pieces = reading.pieces(content);
                bytesLeft = content.length();
            }
            return step;
        }

        private RestoreStep nextPart(Iterator<Piece> cursor) {
            try {
                Piece piece = cursor.next();
                bytesLeft -= piece.length();
                pieces = bytesLeft > 0 ? cursor : null;
                return new RestoreStep.Part(piece);
            } catch (DamagedException e) {
                pieces = null;
                return new RestoreStep.Lost(e.getMessage());
            }
        }
    }
}
