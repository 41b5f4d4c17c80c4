package dev.coffer.dump;

import java.util.List;

/** Tells what a script appended to a whole dump from the rest of a value that only looked like the closing line. */
final class Epilogue {
    static final int MAX_LENGTH = 8 << 10;

    private static final String END_OF_COPY = "\\.";

    private Epilogue() {}

    /** True for nothing at all, and for a little text made of comments, client commands and whole statements. */
    static boolean isPlausible(String text) {
        if (text.length() > MAX_LENGTH || text.indexOf('\0') >= 0) {
            return false;
        }
        List<String> statementLines = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !isCommentOrCommand(line))
                .toList();
        if (statementLines.isEmpty()) {
            return true;
        }
        String statements = String.join("\n", statementLines);
        return statements.endsWith(";")
                && !statementLines.contains(END_OF_COPY)
                && isPaired("'", statements)
                && isPaired("$$", statements);
    }

    private static boolean isCommentOrCommand(String line) {
        return line.startsWith("--") || (line.startsWith("\\") && !line.equals(END_OF_COPY));
    }

    private static boolean isPaired(String quote, String text) {
        int count = (text.length() - text.replace(quote, "").length()) / quote.length();
        return count % 2 == 0;
    }
}
