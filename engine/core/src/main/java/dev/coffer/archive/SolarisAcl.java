package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The content of Solaris's ACL header: the kind and count in octal, a NUL, and the rules. */
final class SolarisAcl {
    private static final Pattern CONTENT = Pattern.compile("0*([13])[0-7]{6}\0([^\0]*)");
    private static final String DEFAULT = "default";

    private SolarisAcl() {}

    /** Adds the records that star would have written. False for an unknown kind of ACL. */
    static boolean addTo(PaxRecords records, byte[] content) {
        Matcher acl = CONTENT.matcher(new String(content, ISO_8859_1));
        if (!acl.lookingAt()) {
            return false;
        }
        if (acl.group(1).equals("3")) {
            records.put(PaxXattrs.NFS4_ACL, ByteString.copyFrom(acl.group(2), ISO_8859_1));
            return true;
        }
        Arrays.stream(acl.group(2).split(",", -1))
                .collect(Collectors.groupingBy(
                        rule -> rule.startsWith(DEFAULT) ? PaxXattrs.DEFAULT_ACL : PaxXattrs.ACCESS_ACL,
                        Collectors.mapping(
                                rule -> rule.replaceFirst("^" + DEFAULT + ":?", ""), Collectors.joining(","))))
                .forEach((keyword, rules) -> records.put(keyword, ByteString.copyFrom(rules, ISO_8859_1)));
        return true;
    }
}
