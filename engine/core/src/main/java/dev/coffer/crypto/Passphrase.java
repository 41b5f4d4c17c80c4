package dev.coffer.crypto;

import dev.coffer.error.InvalidInputException;
import java.time.Instant;
import java.util.regex.Pattern;

/**
 * What a repository knows of one of its passphrases.
 *
 * @param name whose it is; empty for the one that the repository was made with
 */
public record Passphrase(KeySlot slot, String name, Instant createdAt) {
    private static final int MIN_CHARS = 12;
    private static final int MAX_CHARS = 1000;
    private static final int MAX_NAME_CHARS = 100;
    private static final Pattern NOT_TYPED = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\uFFFD]");

    /** Drops what pasting adds around a text. */
    public static String trim(String pasted) {
        return pasted.replaceAll("\\A[\\h\\v\uFEFF]++|(?<![\\h\\v])[\\h\\v]++\\z", "");
    }

    /** The text of a new passphrase, trimmed. */
    public static String checkText(String pasted) {
        return check("passphrase", pasted, MIN_CHARS, MAX_CHARS);
    }

    public static String checkName(String pasted) {
        return check("name", pasted, 1, MAX_NAME_CHARS);
    }

    private static String check(String field, String pasted, int minChars, int maxChars) {
        String text = trim(pasted);
        int length = text.codePointCount(0, text.length());
        if (length < minChars || length > maxChars || NOT_TYPED.matcher(text).find()) {
            throw new InvalidInputException(
                    "The %s must be one line of %d to %d characters in UTF-8, with no control characters."
                            .formatted(field, minChars, maxChars));
        }
        return text;
    }
}
