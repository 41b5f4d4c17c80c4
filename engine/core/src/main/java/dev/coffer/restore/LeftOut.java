package dev.coffer.restore;

import dev.coffer.encoding.Spelling;
import dev.coffer.tree.Body;
import dev.coffer.tree.Located;
import java.util.ArrayList;
import java.util.List;

/** The first entries that an archive could not hold. */
final class LeftOut {
    private static final int MAX_NAMED = 20;

    private final List<String> untold = new ArrayList<>();
    private int named;

    void add(Located located) {
        if (named < MAX_NAMED) {
            named++;
            String kind = switch (located.entry().body()) {
                case Body.UnixSocket socket -> "socket";
                case Body.Fifo fifo -> "FIFO";
                default -> "device";
            };
            untold.add("Left out: the " + kind + " "
                    + Spelling.quote(located.path().bytes()));
        }
    }

    /** A line for each that was added since the last call; empty if none was. */
    String tell() {
        String lines = String.join("\n", untold);
        untold.clear();
        return lines;
    }

    static String counted(long count, String one, String many) {
        return count + " " + (count == 1 ? one : many);
    }
}
