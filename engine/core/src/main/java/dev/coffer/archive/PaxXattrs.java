package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Metadata.Xattr;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Extended attributes and ACLs as pax records. */
final class PaxXattrs {
    static final String ACCESS_ACL = "SCHILY.acl.access";
    static final String DEFAULT_ACL = "SCHILY.acl.default";
    static final String NFS4_ACL = "SCHILY.acl.ace";

    private static final String RAW = "SCHILY.xattr.";
    private static final String BASE64 = "LIBARCHIVE.xattr.";
    private static final String SELINUX = "RHT.security.selinux";
    private static final ByteString SELINUX_XATTR = ByteString.copyFromUtf8("security.selinux");
    private static final Pattern GNU_ESCAPE = Pattern.compile("%(25|3D)");
    private static final Pattern URL_ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final Map<ByteString, String> TEXT_ACLS =
            Map.of(AclText.TEXT_ACCESS, ACCESS_ACL, AclText.TEXT_DEFAULT, DEFAULT_ACL, AclText.TEXT_NFS4, NFS4_ACL);
    private static final Map<ByteString, String> LINUX_ACLS =
            Map.of(AclText.LINUX_ACCESS, ACCESS_ACL, AclText.LINUX_DEFAULT, DEFAULT_ACL);

    private PaxXattrs() {}

    static List<Xattr> read(PaxRecords records, TarInput input) {
        if (records.all().isEmpty()) {
            return List.of();
        }
        Map<ByteString, ByteString> found = new HashMap<>();
        records.get(SELINUX).ifPresent(context -> found.put(SELINUX_XATTR, context));
        records.all().forEach((keyword, value) -> {
            if (keyword.startsWith(BASE64)) {
                found.put(unescape(keyword.substring(BASE64.length()), URL_ESCAPE), decodeBase64(value, input));
            } else if (keyword.startsWith(RAW)) {
                String name = keyword.substring(RAW.length());
                // bsdtar writes both records, and escapes more than GNU tar would undo.
                if (!records.all().containsKey(BASE64 + name)) {
                    found.put(unescape(name, GNU_ESCAPE), value);
                }
            }
        });
        // Where GNU tar wrote Linux's own bytes beside the text, they have the numbers that the text lacks.
        Set<String> given = LINUX_ACLS.keySet().stream()
                .filter(found::containsKey)
                .map(LINUX_ACLS::get)
                .collect(Collectors.toSet());
        TEXT_ACLS.forEach((name, keyword) -> records.get(keyword)
                .filter(text -> !given.contains(keyword))
                .map(text -> new Xattr(name, text))
                .map(text -> AclText.resolve(text, AclText.Resolver.NONE).orElse(text))
                .filter(acl -> !AclText.repeatsMode(acl))
                .ifPresent(acl -> found.put(acl.name(), acl.value())));
        return found.entrySet().stream()
                .map(xattr -> new Xattr(checkName(xattr.getKey(), input), xattr.getValue()))
                .toList();
    }

    static void write(List<Xattr> xattrs, PaxRecords records) {
        for (Xattr xattr : xattrs) {
            String keyword = TEXT_ACLS.getOrDefault(xattr.name(), LINUX_ACLS.get(xattr.name()));
            Optional<ByteString> aclText =
                    LINUX_ACLS.containsKey(xattr.name()) ? AclText.toText(xattr.value()) : Optional.of(xattr.value());
            if (keyword != null && aclText.isPresent() && records.get(keyword).isEmpty()) {
                records.put(keyword, aclText.get());
            } else {
                writePlain(xattr, records);
            }
        }
    }

    private static void writePlain(Xattr xattr, PaxRecords records) {
        String name = xattr.name().toString(ISO_8859_1);
        String escaped = name.replace("%", "%25").replace("=", "%3D");
        records.put(RAW + escaped, xattr.value());
        // bsdtar undoes escapes only in its own record, which makes GNU tar warn.
        if (!escaped.equals(name)) {
            records.put(
                    BASE64 + escaped,
                    Base64.getEncoder()
                            .withoutPadding()
                            .encodeToString(xattr.value().toByteArray()));
        }
    }

    private static ByteString unescape(String name, Pattern escape) {
        String plain = escape.matcher(name)
                .replaceAll(
                        match -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
        return ByteString.copyFrom(plain, ISO_8859_1);
    }

    private static ByteString decodeBase64(ByteString value, TarInput input) {
        try {
            return ByteString.copyFrom(Base64.getDecoder().decode(value.toByteArray()));
        } catch (IllegalArgumentException e) {
            throw input.damaged("an extended attribute is not in base 64");
        }
    }

    private static ByteString checkName(ByteString name, TarInput input) {
        TarLimits.checkBytes("the name of an extended attribute", name.size(), TarLimits.MAX_XATTR_NAME_BYTES);
        if (name.isEmpty() || name.toString(ISO_8859_1).indexOf(0) >= 0) {
            throw input.damaged("the name of an extended attribute is empty or has a NUL");
        }
        return name;
    }
}
