package dev.coffer.server.http;

import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** A failure that only HTTP has a word for. */
public final class Refusal extends RuntimeException {
    private final transient Problem problem;
    private final transient HttpHeaders headers = new HttpHeaders();

    public Refusal(HttpStatus status, String code, String detail) {
        super(detail);
        this.problem = new Problem(status, code, detail);
    }

    public Refusal withHeader(String name, String value) {
        headers.set(name, value);
        return this;
    }

    HttpHeaders headers() {
        return headers;
    }

    Problem problem() {
        return problem;
    }
}
