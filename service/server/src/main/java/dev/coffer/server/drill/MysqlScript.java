package dev.coffer.server.drill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.coffer.progress.Progress;
import dev.coffer.server.drill.loader.ByteInput;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fits what mysqldump wrote to an account without privileges, line by line: no line feed in its rows is raw, so no row
 * is touched. This is not what keeps a dump harmless. Whatever it misses, the server refuses.
 */
final class MysqlScript {
    private static final int MAX_DATABASES = 1000;
    private static final Set<String> SYSTEM_DATABASES = Set.of("mysql", "sys");
    private static final String NAME = "`(?:[^`]|``){0,255}+`";
    private static final Pattern USE = Pattern.compile("USE (" + NAME + "|\\w{1,64});\n");
    private static final Pattern FOR_THE_WHOLE_SERVER = Pattern.compile("/\\*M?!999999\\\\-"
            + "|(/\\*M?!\\d+ )?((CREATE|DROP|ALTER) DATABASE |SET (@@GLOBAL\\.|GLOBAL |@@SESSION\\.SQL_LOG_BIN)"
            + "|CHANGE (MASTER|REPLICATION SOURCE) |(START|STOP) (ALL )?(SLAVE|REPLICA)|FLUSH )");
    private static final Pattern DEFINER =
            Pattern.compile("^((?:/\\*!\\d+ CREATE\\*/ )?/\\*!\\d+ |CREATE )DEFINER=" + NAME + "(?:@" + NAME + ")?");
    private static final Pattern QUALIFIER = Pattern.compile("(?<![.`])(" + NAME + ")\\.(?=`)");
    private static final Pattern THREE_PART_NAME = Pattern.compile("`\\." + NAME + "\\.`");
    private static final Pattern SEQUENCE_DEFAULT = Pattern.compile("( DEFAULT nextval\\()" + NAME + "\\.");

    private final String scratch;
    private final Progress progress;
    private final Map<String, String> scratchByOriginal = new HashMap<>();
    private boolean inRoutine;
    private boolean inSystemDatabase;
    private boolean inOmittedStatement;

    MysqlScript(String scratch, Progress progress) {
        this.scratch = scratch;
        this.progress = progress;
    }

    void rewrite(InputStream dump, OutputStream out) throws IOException {
        ByteInput input = new ByteInput(dump);
        while (input.peek() >= 0) {
            progress.throwIfCancelled();
            byte[] part = input.readLinePart();
            Optional<String> changed = rewrite(new String(part, ISO_8859_1));
            // An empty line keeps the numbers in the server's errors right.
            out.write(changed.orElse("\n").getBytes(ISO_8859_1));
            while (part[part.length - 1] != '\n' && input.peek() >= 0) {
                part = input.readLinePart();
                if (changed.isPresent()) {
                    out.write(part);
                }
            }
        }
    }

    /** The name that a scratch database has in the dump, if it has one. */
    Optional<String> originalOf(String database) {
        return scratchByOriginal.entrySet().stream()
                .filter(entry -> entry.getValue().equals(database))
                .map(entry -> new String(entry.getKey().getBytes(ISO_8859_1), UTF_8))
                .findFirst();
    }

    private Optional<String> rewrite(String line) {
        if (line.startsWith("DELIMITER ")) {
            inRoutine = !line.strip().equals("DELIMITER ;");
        }
        Matcher use = USE.matcher(line);
        if (!inRoutine && use.matches()) {
            return use(unquote(use.group(1)));
        }
        if (inOmittedStatement
                || (!inRoutine && FOR_THE_WHOLE_SERVER.matcher(line).lookingAt())) {
            // MySQL puts each of a server's GTID sets on a line of its own.
            inOmittedStatement = line.endsWith(",\n");
            return Optional.empty();
        }
        if (inSystemDatabase) {
            return Optional.empty();
        }
        if (line.startsWith("/*!50001 VIEW ") && THREE_PART_NAME.matcher(line).find()) {
            return Optional.of(QUALIFIER.matcher(line).replaceAll(this::requalify));
        }
        if (line.startsWith("  `")) {
            return Optional.of(SEQUENCE_DEFAULT.matcher(line).replaceFirst("$1"));
        }
        Matcher definer = DEFINER.matcher(line);
        return Optional.of(definer.lookingAt() ? definer.replaceFirst("$1DEFINER=CURRENT_USER") : line);
    }

    private Optional<String> use(String original) {
        boolean known = scratchByOriginal.containsKey(original);
        if (!known && scratchByOriginal.size() == MAX_DATABASES) {
            throw new WorkFailure("A drill can load " + MAX_DATABASES + " databases, and no more.");
        }
        scratchByOriginal.putIfAbsent(original, scratch + "_" + scratchByOriginal.size());
        inSystemDatabase = SYSTEM_DATABASES.contains(original);
        if (inSystemDatabase && !known) {
            progress.notice(ByteString.EMPTY, "The server's own database " + original + " was not loaded.");
        }
        String name = scratchByOriginal.get(original);
        return Optional.of("CREATE DATABASE IF NOT EXISTS " + name + "; USE " + name + ";\n");
    }

    /** A view that reads from another database names the database of every table. */
    private String requalify(MatchResult qualifier) {
        String renamed = scratchByOriginal.get(unquote(qualifier.group(1)));
        return Matcher.quoteReplacement(renamed == null ? qualifier.group() : "`" + renamed + "`.");
    }

    private static String unquote(String name) {
        return name.startsWith("`") ? name.substring(1, name.length() - 1).replace("``", "`") : name;
    }
}
