package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Metadata.Xattr;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Converts POSIX ACLs between the text in a tar and the xattrs in which Linux keeps them. Text that names accounts
 * without their numbers, or is another kind of ACL, stays text in an xattr of Coffer's own.
 */
public final class AclText {
    public static final ByteString LINUX_ACCESS = ByteString.copyFromUtf8("system.posix_acl_access");
    public static final ByteString LINUX_DEFAULT = ByteString.copyFromUtf8("system.posix_acl_default");
    public static final ByteString TEXT_ACCESS = ByteString.copyFromUtf8("coffer.acl.access");
    public static final ByteString TEXT_DEFAULT = ByteString.copyFromUtf8("coffer.acl.default");
    public static final ByteString TEXT_NFS4 = ByteString.copyFromUtf8("coffer.acl.ace");

    private static final int VERSION = 2;
    private static final int RULE_BYTES = 8;
    private static final long NO_ID = 0xffff_ffffL;
    private static final String PERMISSIONS = "rwx";
    private static final Pattern SEPARATOR = Pattern.compile("#[^\n]*|[,\n]");
    private static final Pattern RULE =
            Pattern.compile("(u|user|g|group|m|mask|o|other):(?:([^:]*):)?([rwx-]{1,3})(?::(\\d+))?");
    private static final Pattern OCTAL_ESCAPE = Pattern.compile("\\\\([0-3][0-7]{2})");

    /** The two sorts of account that an ACL can name. */
    public enum Account {
        USER,
        GROUP
    }

    /** Finds the number of an account. */
    public interface Resolver {
        Resolver NONE = (account, name) -> OptionalLong.empty();

        OptionalLong numberOf(Account account, ByteString name);
    }

    /** In the order that Linux demands. */
    private enum Tag {
        OWNER(0x01, "user"),
        USER(0x02, "user"),
        OWNING_GROUP(0x04, "group"),
        GROUP(0x08, "group"),
        MASK(0x10, "mask"),
        OTHER(0x20, "other");

        final int code;
        final String word;

        Tag(int code, String word) {
            this.code = code;
            this.word = word;
        }

        boolean isNamed() {
            return this == USER || this == GROUP;
        }
    }

    private record Rule(Tag tag, long id, int permissions) {}

    private AclText() {}

    /** Whether an xattr is an ACL kept as text, which no file system takes as it is. */
    public static boolean isText(Xattr xattr) {
        return List.of(TEXT_ACCESS, TEXT_DEFAULT, TEXT_NFS4).contains(xattr.name());
    }

    /** Linux's xattr for an ACL kept as text. Empty if a name is unknown, or it is no POSIX ACL. */
    public static Optional<Xattr> resolve(Xattr text, Resolver resolver) {
        boolean access = text.name().equals(TEXT_ACCESS);
        return access || text.name().equals(TEXT_DEFAULT)
                ? toBinary(text.value(), resolver).map(acl -> new Xattr(access ? LINUX_ACCESS : LINUX_DEFAULT, acl))
                : Optional.empty();
    }

    /** Empty if a name is unknown, or the text is no whole POSIX ACL. A number beside a name goes before the name. */
    public static Optional<ByteString> toBinary(ByteString text, Resolver resolver) {
        List<Optional<Rule>> rules = SEPARATOR
                .splitAsStream(text.toString(ISO_8859_1))
                .map(String::trim)
                .filter(line -> !line.isEmpty())
                .map(line -> parse(line, resolver))
                .toList();
        List<Rule> sorted = rules.stream()
                .flatMap(Optional::stream)
                .sorted(Comparator.comparing(Rule::tag).thenComparingLong(Rule::id))
                .toList();
        if (sorted.size() < rules.size() || !isWhole(sorted)) {
            return Optional.empty();
        }
        ByteBuffer binary = ByteBuffer.allocate(Integer.BYTES + sorted.size() * RULE_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(VERSION);
        for (Rule rule : sorted) {
            binary.putShort((short) rule.tag().code)
                    .putShort((short) rule.permissions())
                    .putInt((int) rule.id());
        }
        return Optional.of(ByteString.copyFrom(binary.flip()));
    }

    /** With numbers for the accounts. Empty if the bytes are no ACL. */
    public static Optional<ByteString> toText(ByteString binary) {
        ByteBuffer in = binary.asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        if (binary.size() % RULE_BYTES != Integer.BYTES || in.getInt() != VERSION) {
            return Optional.empty();
        }
        StringJoiner text = new StringJoiner(",");
        while (in.hasRemaining()) {
            int code = in.getShort();
            int permissions = in.getShort();
            String id = Integer.toUnsignedString(in.getInt());
            Arrays.stream(Tag.values())
                    .filter(tag -> tag.code == code)
                    .forEach(tag -> text.add(tag.word + ":" + (tag.isNamed() ? id : "") + ":" + letters(permissions)));
        }
        return Optional.of(ByteString.copyFromUtf8(text.toString()))
                .filter(written -> toBinary(written, Resolver.NONE).equals(Optional.of(binary)));
    }

    /** Whether an access ACL only repeats the mode, in which case Linux does not keep it. */
    static boolean repeatsMode(Xattr acl) {
        return acl.name().equals(LINUX_ACCESS) && acl.value().size() == Integer.BYTES + 3 * RULE_BYTES;
    }

    private static Optional<Rule> parse(String line, Resolver resolver) {
        Matcher rule = RULE.matcher(line);
        if (!rule.matches()) {
            return Optional.empty();
        }
        String name = requireNonNullElse(rule.group(2), "");
        Tag tag = switch (line.charAt(0)) {
            case 'u' -> name.isEmpty() ? Tag.OWNER : Tag.USER;
            case 'g' -> name.isEmpty() ? Tag.OWNING_GROUP : Tag.GROUP;
            case 'm' -> Tag.MASK;
            default -> Tag.OTHER;
        };
        if (!tag.isNamed()) {
            return Optional.of(new Rule(tag, NO_ID, bits(rule.group(3))));
        }
        long id = Pax.parseNumber(requireNonNullElse(rule.group(4), name));
        if (id < 0) {
            id = resolver.numberOf(tag == Tag.USER ? Account.USER : Account.GROUP, unescape(name))
                    .orElse(NO_ID);
        }
        return id < NO_ID ? Optional.of(new Rule(tag, id, bits(rule.group(3)))) : Optional.empty();
    }

    private static boolean isWhole(List<Rule> rules) {
        List<Tag> tags = rules.stream().map(Rule::tag).toList();
        return tags.containsAll(List.of(Tag.OWNER, Tag.OWNING_GROUP, Tag.OTHER))
                && (tags.contains(Tag.MASK) || tags.stream().noneMatch(Tag::isNamed));
    }

    private static ByteString unescape(String name) {
        String plain = OCTAL_ESCAPE
                .matcher(name)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 8))));
        return ByteString.copyFrom(plain, ISO_8859_1);
    }

    private static int bits(String letters) {
        return PERMISSIONS.chars().reduce(0, (bits, letter) -> 2 * bits + (letters.indexOf(letter) < 0 ? 0 : 1));
    }

    private static String letters(int bits) {
        return ((bits & 4) == 0 ? "-" : "r") + ((bits & 2) == 0 ? "-" : "w") + ((bits & 1) == 0 ? "-" : "x");
    }
}
