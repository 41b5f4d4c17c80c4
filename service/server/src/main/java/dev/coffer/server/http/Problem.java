package dev.coffer.server.http;

import dev.coffer.error.CofferException;
import dev.coffer.error.ConflictException;
import dev.coffer.error.DamagedException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.OutOfClusterException;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.error.SetupException;
import dev.coffer.error.StorageException;
import dev.coffer.error.TooNewException;
import dev.coffer.error.UnavailableException;
import dev.coffer.server.api.ProblemJson;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;

/** What a client is told of a failure. */
public record Problem(HttpStatus status, String code, String detail) {
    private static final Logger LOG = LoggerFactory.getLogger(Problem.class);

    /** Also logs a failure that is a bug, since the client is told nothing of its cause. */
    public static Problem of(Throwable failure) {
        return switch (failure) {
            case Refusal refusal -> refusal.problem();
            case CofferException known -> ofKnown(known);
            case ErrorResponse spring ->
                ofStatus(HttpStatus.valueOf(spring.getStatusCode().value()));
            default -> {
                LOG.error("A request failed unexpectedly.", failure);
                yield new Problem(
                        HttpStatus.INTERNAL_SERVER_ERROR,
                        "internal-error",
                        "The server failed unexpectedly. Its log has the cause.");
            }
        };
    }

    public ResponseEntity<ProblemJson> toResponse() {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(toJson());
    }

    public ProblemJson toJson() {
        return new ProblemJson()
                .title(status.getReasonPhrase())
                .status(status.value())
                .detail(detail)
                .code(code);
    }

    private static Problem ofKnown(CofferException failure) {
        String detail = failure.getMessage();
        return switch (failure) {
            case InvalidInputException e -> new Problem(HttpStatus.BAD_REQUEST, "invalid-input", detail);
            case NotFoundException e -> new Problem(HttpStatus.NOT_FOUND, "not-found", detail);
            case ConflictException e -> new Problem(HttpStatus.CONFLICT, "conflict", detail);
            case OutOfClusterException e -> new Problem(HttpStatus.SERVICE_UNAVAILABLE, "out-of-cluster", detail);
            case ReadOnlyException e -> new Problem(HttpStatus.CONFLICT, "read-only", detail);
            case LimitException e -> new Problem(HttpStatus.CONTENT_TOO_LARGE, "limit", detail);
            case IncompleteInputException e ->
                new Problem(HttpStatus.UNPROCESSABLE_CONTENT, "incomplete-input", detail);
            case DamagedException e -> new Problem(HttpStatus.INTERNAL_SERVER_ERROR, "damaged", detail);
            case TooNewException e -> new Problem(HttpStatus.INTERNAL_SERVER_ERROR, "too-new", detail);
            case SetupException e -> new Problem(HttpStatus.INTERNAL_SERVER_ERROR, "setup", detail);
            case UnavailableException e -> new Problem(HttpStatus.SERVICE_UNAVAILABLE, "store-unavailable", detail);
            case FrozenException e -> new Problem(HttpStatus.CONFLICT, "frozen", detail);
            case StorageException e -> new Problem(HttpStatus.SERVICE_UNAVAILABLE, "storage", detail);
            case NoSpaceException e -> new Problem(HttpStatus.INSUFFICIENT_STORAGE, "no-space", detail);
        };
    }

    private static Problem ofStatus(HttpStatus status) {
        return switch (status) {
            case NOT_FOUND ->
                new Problem(status, "not-found", "There is nothing at this address. /docs lists the routes.");
            case METHOD_NOT_ALLOWED ->
                new Problem(status, "wrong-method", "This address does not take this method. /docs lists the routes.");
            case NOT_ACCEPTABLE ->
                new Problem(status, "not-acceptable", "The reply's type is none that the Accept header allows.");
            default -> new Problem(status, "invalid-input", "The request is malformed.");
        };
    }
}
