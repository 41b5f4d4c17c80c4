package dev.coffer.server.drill.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a script into statements. It reads bytes, so any encoding that extends ASCII will do. */
final class SqlScript {
    private static final int MAX_STATEMENT_BYTES = 64 << 20;
    private static final int MAX_OUTLINE_CHARS = 1000;
    private static final int MAX_WORD_CHARS = 200;
    private static final Pattern TRIGGER = Pattern.compile("CREATE (TEMP |TEMPORARY )?TRIGGER ");

    enum Dialect {
        POSTGRES,
        SQLITE
    }

    /**
     * One statement, from its first word on, or one line that begins with a backslash or a dot.
     *
     * @param outline its words in capitals, each with a space after it. Comments and all in parentheses are left out,
     *     and a string or a quoted name is only its opening quote.
     */
    record Statement(ByteString text, String outline, long line) {
        boolean begins(Pattern pattern) {
            return pattern.matcher(outline).lookingAt();
        }
    }

    private final ByteInput input;
    private final boolean postgres;
    private byte[] text = new byte[1024];
    private int length;

    SqlScript(ByteInput input, Dialect dialect) {
        this.input = input;
        this.postgres = dialect == Dialect.POSTGRES;
    }

    /** Null at the end. */
    @Nullable
    Statement next() throws IOException {
        String token;
        do {
            length = 0;
            token = token();
        } while (token != null && (token.isEmpty() || token.equals(";")));
        if (token == null) {
            return null;
        }
        long line = input.line();
        if (token.equals("\\") || token.equals(".")) {
            takeLine();
            return new Statement(ByteString.copyFrom(text, 0, length), token, line);
        }
        String outline = outlineFrom(token);
        return new Statement(ByteString.copyFrom(text, 0, length), outline, line);
    }

    private String outlineFrom(String first) throws IOException {
        StringBuilder outline = new StringBuilder();
        String previous = "";
        int depth = 0;
        // A trigger of SQLite and a function of PostgreSQL may hold statements, up to an END that follows one.
        boolean inBody = false;
        for (String token = first; token != null; token = token()) {
            if (token.isEmpty()) {
                continue;
            }
            if (token.equals(";") && depth == 0 && !inBody) {
                break;
            }
            depth += token.equals("(") ? 1 : 0;
            if (depth == 0 && outline.length() < MAX_OUTLINE_CHARS) {
                outline.append(token).append(' ');
            }
            depth -= token.equals(")") && depth > 0 ? 1 : 0;
            if (postgres
                    ? token.equals("ATOMIC") && previous.equals("BEGIN") && depth == 0
                    : token.equals("TRIGGER") && TRIGGER.matcher(outline).matches()) {
                inBody = true;
            } else if (token.equals("END") && (previous.equals(";") || previous.equals("ATOMIC"))) {
                inBody = false;
            }
            previous = token;
        }
        return outline.toString();
    }

    /** Empty for white space and comments, and null at the end. */
    private @Nullable String token() throws IOException {
        int start = length;
        int first = take();
        if (first <= ' ') {
            return first < 0 ? null : "";
        }
        if (first == '-' && input.peek() == '-') {
            takeLine();
            return "";
        }
        if (first == '/' && input.peek() == '*') {
            takeComment();
            return "";
        }
        if (first == '\'' || first == '"' || (!postgres && (first == '`' || first == '['))) {
            takeQuoted(first == '[' ? ']' : first, false);
        } else if (postgres && first == '$') {
            takeDollarQuoted(start);
        } else if (postgres && (first == 'E' || first == 'e') && input.peek() == '\'') {
            takeQuoted(take(), true);
            return "'";
        } else if (isInWord(first)) {
            while (isInWord(input.peek()) || input.peek() == '$') {
                take();
            }
            return new String(text, start, Math.min(length - start, MAX_WORD_CHARS), ISO_8859_1)
                    .toUpperCase(Locale.ROOT);
        }
        return Character.toString(first);
    }

    private void takeLine() throws IOException {
        while (input.peek() >= 0 && input.peek() != '\n' && !(postgres && input.peek() == '\r')) {
            take();
        }
    }

    private void takeComment() throws IOException {
        take();
        for (int depth = 1; depth > 0 && input.peek() >= 0; ) {
            int next = take();
            if (next == '*' && input.peek() == '/') {
                take();
                depth--;
            } else if (postgres && next == '/' && input.peek() == '*') {
                take();
                depth++;
            }
        }
    }

    private void takeQuoted(int quote, boolean backslashEscapes) throws IOException {
        for (int next = take(); next >= 0; next = take()) {
            if (next == quote && (quote == ']' || input.peek() != quote)) {
                return;
            }
            if (next == quote || (backslashEscapes && next == '\\')) {
                take();
            }
        }
    }

    private void takeDollarQuoted(int start) throws IOException {
        while (isInWord(input.peek())) {
            take();
        }
        if (input.peek() != '$') {
            return;
        }
        take();
        int bodyStart = length;
        int tagLength = bodyStart - start;
        for (int next = take(); next >= 0; next = take()) {
            if (next == '$'
                    && length - tagLength >= bodyStart
                    && Arrays.equals(text, start, bodyStart, text, length - tagLength, length)) {
                return;
            }
        }
    }

    private int take() throws IOException {
        int next = input.read();
        if (next >= 0) {
            if (length == MAX_STATEMENT_BYTES) {
                throw new Loader.Failure(
                        Loader.CANNOT_TELL,
                        "Line %d: a drill loads no statement over %d bytes.".formatted(input.line(), length));
            }
            if (length == text.length) {
                text = Arrays.copyOf(text, 2 * length);
            }
            text[length++] = (byte) next;
        }
        return next;
    }

    private static boolean isInWord(int next) {
        return next >= 0x80 || next == '_' || (next > 0 && Character.isLetterOrDigit(next));
    }
}
