package dev.coffer.server.browse;

import com.google.protobuf.ByteString;
import dev.coffer.browse.Found;
import dev.coffer.encoding.Spelling;
import dev.coffer.records.Listing;
import dev.coffer.server.api.ChangeJson;
import dev.coffer.server.api.EntryJson;
import dev.coffer.server.api.VersionJson;
import dev.coffer.server.api.VersionPageJson;
import dev.coffer.tree.Body;
import dev.coffer.tree.Change;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Totals;
import java.time.Instant;
import java.util.HexFormat;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Entries as the API shows them. */
final class EntryView {
    /** RFC 3339 has four digits for the year. */
    private static final Instant FIRST_TIME = Instant.parse("0001-01-01T00:00:00Z");

    private static final Instant LAST_TIME = Instant.parse("9999-12-31T23:59:59.999999999Z");

    private EntryView() {}

    static EntryJson toJson(Located located) {
        Metadata metadata = located.entry().metadata();
        Instant modified = metadata.modified();
        EntryJson json = new EntryJson()
                .name(
                        located.path().equals(EntryPath.ROOT)
                                ? ""
                                : located.entry().name().toString())
                .path(located.path().toString())
                .size(Totals.of(located.entry()).bytes())
                .mode("%04o".formatted(metadata.mode()))
                .uid(metadata.user().number())
                .gid(metadata.group().number())
                .user(spelled(metadata.user().name()))
                .group(spelled(metadata.group().name()))
                .modified(modified.isBefore(FIRST_TIME) || modified.isAfter(LAST_TIME) ? null : modified)
                .xattrs(
                        metadata.xattrs().isEmpty()
                                ? null
                                : metadata.xattrs().stream()
                                        .map(xattr -> Spelling.of(xattr.name()))
                                        .toList())
                .hardLinkGroup(spelled(ByteString.copyFromUtf8(
                        HexFormat.of().formatHex(metadata.hardLinkGroup().toByteArray()))));
        return switch (located.entry().body()) {
            case Body.RegularFile file -> json.type(EntryJson.TypeEnum.FILE);
            case Body.Directory directory ->
                json.type(EntryJson.TypeEnum.DIRECTORY).files(directory.totals().files());
            case Body.Symlink link -> json.type(EntryJson.TypeEnum.SYMLINK).target(Spelling.of(link.target()));
            case Body.Fifo fifo -> json.type(EntryJson.TypeEnum.FIFO);
            case Body.UnixSocket socket -> json.type(EntryJson.TypeEnum.SOCKET);
            case Body.Device device ->
                json.type(device.block() ? EntryJson.TypeEnum.BLOCK_DEVICE : EntryJson.TypeEnum.CHARACTER_DEVICE)
                        .device(device.major() + ":" + device.minor());
        };
    }

    static ChangeJson toJson(Change change) {
        Function<@Nullable Entry, @Nullable EntryJson> side =
                entry -> entry == null ? null : toJson(new Located(change.path(), entry));
        return new ChangeJson()
                .path(change.path().toString())
                .change(kindOf(change))
                .before(side.apply(change.before()))
                .after(side.apply(change.after()));
    }

    static VersionPageJson toJson(Listing<Found> page) {
        return new VersionPageJson()
                .next(page.next())
                .items(page.items().stream()
                        .map(found -> new VersionJson()
                                .job(found.snapshot().value().job().name())
                                .latest(found.latest())
                                .snapshot(found.snapshot().id().toString())
                                .time(found.snapshot().value().time())
                                .entry(toJson(found.located())))
                        .toList());
    }

    private static ChangeJson.ChangeEnum kindOf(Change change) {
        if (change.before() == null || change.after() == null) {
            return change.before() == null ? ChangeJson.ChangeEnum.ADDED : ChangeJson.ChangeEnum.REMOVED;
        }
        return change.isOfContent() ? ChangeJson.ChangeEnum.MODIFIED : ChangeJson.ChangeEnum.METADATA;
    }

    private static @Nullable String spelled(ByteString name) {
        return name.isEmpty() ? null : Spelling.of(name);
    }
}
