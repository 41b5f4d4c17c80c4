package dev.coffer.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.Metadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** The other tests make and read files through {@link Folder}. These check it against the JDK. */
class FolderTest extends WithFolders {
    private static final EntryName NAME = EntryName.of("name");

    @Test
    void agreesWithTheJdk() throws IOException {
        new FileTree()
                .file("name", "content")
                .mode(04751)
                .xattr("user.note", ByteString.copyFromUtf8("x".repeat(300)))
                .make(source);
        Path file = source.resolve("name");
        try (Folder opened = allowed.open(source.toString())) {
            Status status = opened.status(NAME);
            assertThat(Files.readAttributes(file, "unix:*"))
                    .containsEntry("mode", 0104751)
                    .containsEntry("size", status.size())
                    .containsEntry("ino", status.identity().inode())
                    .containsEntry("uid", (int) status.user().number())
                    .containsEntry("gid", (int) status.group().number())
                    .containsEntry("lastModifiedTime", FileTime.from(FileTree.TIME))
                    .containsEntry("ctime", FileTime.from(status.changed()));
            assertThat(status.user().name().toStringUtf8())
                    .isEqualTo(Files.getOwner(file).getName());
        }
        assertThat(file).hasContent("content");
        assertThat((byte[]) Files.getAttribute(file, "user:note")).hasSize(300);
    }

    @Test
    void findsAccountsByName() {
        assertThat(Accounts.USERS.number(ByteString.copyFromUtf8("root"))).hasValue(0);
        assertThat(Accounts.GROUPS.number(ByteString.copyFromUtf8("no such group")))
                .isEmpty();
        assertThat(Accounts.USERS.owner(4_000_000_000L))
                .isEqualTo(new Metadata.Owner(4_000_000_000L, ByteString.EMPTY));
    }

    @Test
    void followsNoLink() throws IOException {
        new FileTree()
                .file("real/file", "")
                .symlink("name", "real")
                .symlink("to-file", "real/file")
                .make(source);
        try (Folder opened = allowed.open(source.toString())) {
            assertThatThrownBy(() -> opened.openFolder(NAME)).isInstanceOf(FileException.class);
            assertThatThrownBy(() -> opened.openFile(EntryName.of("to-file"))).isInstanceOf(FileException.class);
            try (Node link = opened.openNode(NAME)) {
                link.setModified(Instant.EPOCH);
            }
        }
        assertThat(Files.getLastModifiedTime(source.resolve("name"), LinkOption.NOFOLLOW_LINKS)
                        .toMillis())
                .isZero();
        assertThat(Files.getLastModifiedTime(source.resolve("real")).toInstant())
                .isEqualTo(FileTree.TIME);
    }

    @Test
    void opensAFifoWithoutWaitingAndRenamesOverNothingUnasked() throws IOException {
        new FileTree().special("name", new Body.Fifo()).file("other", "kept").make(source);
        try (Folder opened = allowed.open(source.toString());
                OpenFile fifo = opened.openFile(NAME)) {
            assertThat(fifo.status().type()).isEqualTo(Status.Type.FIFO);
            assertThatThrownBy(() -> opened.rename(NAME, EntryName.of("other"), false))
                    .isInstanceOfSatisfying(
                            FileException.class,
                            e -> assertThat(e.is(FileException.Kind.EXISTS)).isTrue());
        }
    }
}
