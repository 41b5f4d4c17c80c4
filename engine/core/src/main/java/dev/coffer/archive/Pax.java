package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keywords and values of pax records. Keywords have one character for each byte, as xattr names are in them. */
final class Pax {
    static final String PATH = "path";
    static final String LINK_PATH = "linkpath";
    static final String SIZE = "size";
    static final String MODIFIED = "mtime";
    static final String USER_NUMBER = "uid";
    static final String GROUP_NUMBER = "gid";
    static final String USER_NAME = "uname";
    static final String GROUP_NAME = "gname";
    static final String COMMENT = "comment";
    static final String DEVICE_MAJOR = "SCHILY.devmajor";
    static final String DEVICE_MINOR = "SCHILY.devminor";
    static final String STAR_REAL_SIZE = "SCHILY.realsize";
    static final String SPARSE = "GNU.sparse.";
    static final String SPARSE_MAJOR = SPARSE + "major";
    static final String SPARSE_MINOR = SPARSE + "minor";
    static final String SPARSE_NAME = SPARSE + "name";
    static final String SPARSE_REAL_SIZE = SPARSE + "realsize";
    static final String SPARSE_SIZE = SPARSE + "size";
    static final String SPARSE_MAP = SPARSE + "map";
    static final String SPARSE_OFFSET = SPARSE + "offset";
    static final String SPARSE_LENGTH = SPARSE + "numbytes";
    static final String CONTINUED_AT = "GNU.volume.offset";

    /** The keywords that are kept, and those that say nothing that a restore would miss. */
    private static final Pattern ACCOUNTED_FOR = Pattern.compile(
            "path|linkpath|size|[amc]time|[ug]id|[ug]name|comment|charset|hdrcharset|RHT\\.security\\.selinux"
                    + "|GNU\\.sparse\\..*|SUN\\.holesdata|LIBARCHIVE\\.(xattr\\..*|creationtime|symlinktype)"
                    + "|SCHILY\\.(xattr\\..*|acl\\.(access|default|ace|type)|dev(major|minor)?|ino|nlink|realsize"
                    + "|archtype|release|(tar)?filetype|volhdr\\..*)",
            Pattern.DOTALL);

    private static final Pattern TIME = Pattern.compile("(-?)(\\d{1,16})(?:\\.(\\d{0,9})\\d*)?");
    private static final int NANO_DIGITS = 9;

    private Pax() {}

    static boolean isAccountedFor(String keyword) {
        return ACCOUNTED_FOR.matcher(keyword).matches();
    }

    /** A decimal number that is not negative, or else {@link TarHeader#MALFORMED}. */
    static long parseNumber(String digits) {
        long value = digits.isEmpty() ? TarHeader.MALFORMED : 0;
        for (int i = 0; i < digits.length(); i++) {
            int digit = digits.charAt(i) - '0';
            if (digit < 0 || digit > 9 || value >= TarHeader.MAX_NUMBER / 10) {
                return TarHeader.MALFORMED;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    static Optional<Instant> parseTime(ByteString value) {
        Matcher time = TIME.matcher(value.toString(ISO_8859_1));
        if (!time.matches()) {
            return Optional.empty();
        }
        long sign = time.group(1).isEmpty() ? 1 : -1;
        String fraction = requireNonNullElse(time.group(3), "");
        long nanos = Long.parseLong(fraction + "0".repeat(NANO_DIGITS - fraction.length()));
        return Optional.of(Instant.ofEpochSecond(sign * Long.parseLong(time.group(2)), sign * nanos));
    }

    static String formatTime(Instant time) {
        return BigDecimal.valueOf(time.getEpochSecond())
                .add(BigDecimal.valueOf(time.getNano(), NANO_DIGITS))
                .stripTrailingZeros()
                .toPlainString();
    }
}
