package dev.coffer.server.upload;

import com.google.protobuf.ByteString;
import dev.coffer.backup.StreamIntake;
import dev.coffer.dump.Expect;
import dev.coffer.error.InvalidInputException;
import dev.coffer.server.api.ExpectJson;
import dev.coffer.server.http.Query;
import dev.coffer.server.job.Job;
import dev.coffer.snapshot.Labels;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.PathPatterns;
import java.util.List;

/** What a client asks of an upload. A staged upload keeps this until its commit. */
public record UploadOptions(
        EntryName name, Labels labels, Expect expect, boolean decompress, boolean allowEmpty, boolean unpack) {
    static UploadOptions parse(Query query, Job job, ByteString defaultName) {
        ExpectJson expect =
                query.oneOf("expect", ExpectJson.values()).orElse(job.settings().expect());
        boolean unpack = query.flag("unpack");
        if (unpack && !List.of(ExpectJson.AUTO, ExpectJson.NONE, ExpectJson.TAR).contains(expect)) {
            throw new InvalidInputException(
                    "unpack=true takes a tar, but a %s dump is expected. Leave one of the two out, or add expect=tar."
                            .formatted(expect));
        }
        return new UploadOptions(
                new EntryName(query.spelled("name").orElse(defaultName)),
                Labels.parse(query.texts("label")),
                expectOf(expect),
                query.flag("decompress"),
                query.flag("allowEmpty"),
                unpack);
    }

    public static Expect expectOf(ExpectJson expect) {
        return expect == ExpectJson.MARIADB ? Expect.MYSQL : Expect.valueOf(expect.name());
    }

    /** Whether a stream may come to have one of these names, which decompressing it can change. */
    boolean mayBeNamed(PathPatterns paths) {
        return paths.covers(EntryPath.ROOT.child(name), false)
                || (decompress
                        && paths.covers(EntryPath.ROOT.child(StreamIntake.withoutCompressionSuffix(name)), false));
    }
}
