package dev.coffer.files;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives the names that Windows cannot hold others that it can, and takes them back. A character at fault moves up by
 * U+F000, as it does under WSL and Cygwin, which then show the name as it was.
 */
final class WindowsNames {
    private static final int SHIFT = 0xF000;

    /** A forbidden character, a last dot or space, or the first letter of a device's name. */
    private static final Pattern AT_FAULT = Pattern.compile(
            "[\\x01-\\x1F<>:\"\\\\|?*]|[. ]\\z|\\A(?=(?i:CON|PRN|AUX|NUL|CONIN\\$|CONOUT\\$|(?:COM|LPT)[0-9¹²³]) *(?:\\.|\\z)).");

    private static final Pattern MOVED = Pattern.compile("[\\uF001-\\uF07F]");

    private WindowsNames() {}

    static String toLocal(String name) {
        return move(AT_FAULT, name, SHIFT);
    }

    /** A name that {@link #toLocal} could not have made stays as it is. */
    static String fromLocal(String local) {
        String name = move(MOVED, local, -SHIFT);
        return toLocal(name).equals(local) && !name.equals(".") && !name.equals("..") ? name : local;
    }

    private static String move(Pattern which, String name, int by) {
        return which.matcher(name)
                .replaceAll(found -> Matcher.quoteReplacement(
                        Character.toString(found.group().charAt(0) + by)));
    }
}
