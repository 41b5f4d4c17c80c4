package dev.coffer.remote.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.remote.folders.Layout;
import java.io.IOException;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Compares the paths that a server writes with the one that it was asked for, however it spells them. */
final class Href {
    private static final Pattern ORIGIN = Pattern.compile("(?i)^https?://[^/]*");

    private Href() {}

    /** The name of a member of {@code asked}, or the empty string for that itself. */
    static String nameIn(String asked, String href) throws IOException {
        String path = decode(ORIGIN.matcher(href).replaceFirst("/"));
        List<String> wanted = segments(asked);
        List<String> found =
                segments(path.startsWith("/") ? path : path.isEmpty() ? asked : Layout.parentOf(asked) + "/" + path);
        if (same(found, wanted)) {
            return "";
        }
        if (!found.isEmpty() && same(found.subList(0, found.size() - 1), wanted)) {
            return found.getLast();
        }
        throw new IOException(
                "Its listing names a path outside the folder. A proxy in front of it must leave paths as they are.");
    }

    /** Some servers do not encode at all, so a percent sign may be itself. */
    private static String decode(String path) {
        return URLDecoder.decode(path.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    private static List<String> segments(String path) {
        List<String> segments = new ArrayList<>();
        for (String segment : Normalizer.normalize(path, Normalizer.Form.NFC).split("/", -1)) {
            if (segment.equals("..") && !segments.isEmpty()) {
                segments.removeLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return segments;
    }

    /** A server on Windows answers with the case that its disk has. */
    private static boolean same(List<String> one, List<String> other) {
        return String.join("/", one).equalsIgnoreCase(String.join("/", other));
    }
}
