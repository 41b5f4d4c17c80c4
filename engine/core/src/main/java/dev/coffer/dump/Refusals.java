package dev.coffer.dump;

import dev.coffer.error.CofferException;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.LimitException;
import java.util.Locale;

/** The wording of each refusal: what is wrong, the likely cause, the remedy. */
final class Refusals {
    private static final String OVERRIDE = " To store it as it is, add expect=none.";

    private Refusals() {}

    static IncompleteInputException cut(DumpFormat format, String finding) {
        return refusal("The " + format.noun() + " is incomplete: " + finding + ". Probably " + format.producer()
                + " died: check its error output and exit status, and run it again.");
    }

    static IncompleteInputException damaged(DumpFormat format, long position, String finding) {
        return refusal("The " + format.noun() + " is damaged near byte " + position + ": " + finding
                + ". Make sure that nothing else writes to the pipe or alters it, such as the terminal of"
                + " docker exec -t, and run " + format.producer() + " again.");
    }

    static IncompleteInputException withoutBeginning(DumpFormat format) {
        return refusal("The input ends like a " + format.noun() + ", but its opening comment is missing. When curl"
                + " --retry repeats a request it sends only the rest of a pipe: run the whole command again.");
    }

    static IncompleteInputException strangeEnding(DumpFormat format) {
        return refusal("The " + format.noun() + " goes on after its closing line with something other than a few"
                + " whole statements, so that line may be row data in a dump that broke off. Check the exit status"
                + " of " + format.producer() + ", and send its output alone.");
    }

    static IncompleteInputException rolledBack() {
        return refusal("The SQLite dump ends in ROLLBACK instead of COMMIT: sqlite3 could not read the whole"
                + " database. Check it with PRAGMA integrity_check, and dump it again.");
    }

    static IncompleteInputException flattened() {
        return refusal("The dump has lost its line ends, and would not load. curl's -d removes them: send it with -T.");
    }

    static IncompleteInputException reencoded() {
        return refusal("The PostgreSQL custom-format dump was converted to text, as PowerShell's > does, and cannot"
                + " be restored. Have pg_dump write the file itself, with --file.");
    }

    static IncompleteInputException unexpected(Expect expect, Inspection found) {
        String opening = "With expect=" + expect.name().toLowerCase(Locale.ROOT) + ", ";
        DumpFormat format = found.format();
        if (format != null) {
            return refusal(opening + "a " + format.noun() + " is not accepted. Check the command, or change expect.");
        }
        if (found.empty()) {
            return new IncompleteInputException(opening + "empty input is not accepted. Probably the program that"
                    + " writes the dump died at its start: check its error output and exit status. To store it as"
                    + " it is, add expect=none and allowEmpty=true.");
        }
        return refusal(opening + "the input must begin like that format, and it does not. It may be an error"
                + " message, or only the rest of a pipe: check the command and run it again." + otherCause(expect));
    }

    /** The decoders also serve callers for whom {@code expect} makes no difference, so they do not mention it. */
    static CofferException withOverride(CofferException e) {
        String message = e.getMessage() + OVERRIDE;
        return e instanceof LimitException ? new LimitException(message, e) : new IncompleteInputException(message, e);
    }

    private static String otherCause(Expect expect) {
        return switch (expect) {
            case MYSQL ->
                " With --compact or --skip-comments a dump has no opening or closing comment and cannot be checked:"
                        + " leave those options out.";
            case POSTGRES ->
                " Custom-format archives are known from version 1." + PostgresCustomCheck.OLDEST_VERSION + " to 1."
                        + PostgresCustomCheck.NEWEST_VERSION + ".";
            case SQLITE -> " A database file, or a dump made with --data-only, cannot be checked: use plain .dump.";
            case TAR -> " An archive without entries, which tar writes when it finds no files, does not count.";
            case AUTO, NONE -> "";
        };
    }

    private static IncompleteInputException refusal(String message) {
        return new IncompleteInputException(message + OVERRIDE);
    }
}
