package dev.coffer.server.http;

import org.springframework.http.HttpStatus;

/** A failure that only HTTP has a word for. */
public final class Refusal extends RuntimeException {
    private final transient Problem problem;

    public Refusal(HttpStatus status, String code, String detail) {
        super(detail);
        this.problem = new Problem(status, code, detail);
    }

    Problem problem() {
        return problem;
    }
}
