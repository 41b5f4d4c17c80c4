package dev.coffer.server.drill;

import org.apache.commons.lang3.StringUtils;

/** The dump itself is why it did not load. The cause is no part of the message, since it may quote rows. */
final class BadDumpException extends RuntimeException {
    static final int MAX_DETAIL_CHARS = 1000;

    private final String detail;

    BadDumpException(String detail) {
        this.detail = StringUtils.abbreviateMiddle(detail, "…", MAX_DETAIL_CHARS);
    }

    String detail() {
        return detail;
    }
}
