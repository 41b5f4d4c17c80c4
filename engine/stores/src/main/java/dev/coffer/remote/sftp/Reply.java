package dev.coffer.remote.sftp;

import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_ACMODTIME;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_EXTENDED;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_PERMISSIONS;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_SIZE;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_UIDGID;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_ATTRS;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_DATA;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_EXTENDED_REPLY;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_HANDLE;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_NAME;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_STATUS;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_BAD_MESSAGE;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_EOF;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_NO_SUCH_FILE;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_NO_SUCH_PATH;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_OK;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_OP_UNSUPPORTED;
import static org.apache.sshd.sftp.common.SftpConstants.S_IFMT;
import static org.apache.sshd.sftp.common.SftpConstants.S_IFREG;
import static org.apache.sshd.sftp.common.SftpConstants.getCommandMessageName;
import static org.apache.sshd.sftp.common.SftpConstants.getStatusName;

import java.io.IOException;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.sftp.common.SftpException;

/** A server's answer to one request. Its body can be read once. */
final class Reply {
    private final int type;
    private final int status;
    private final Buffer body;

    Reply(int type, Buffer body) {
        this.type = type;
        this.status = type == SSH_FXP_STATUS ? body.getInt() : SSH_FX_OK;
        this.body = body;
    }

    boolean succeeded() {
        return status == SSH_FX_OK;
    }

    boolean isEnd() {
        return status == SSH_FX_EOF;
    }

    boolean isMissing() {
        return status == SSH_FX_NO_SUCH_FILE || status == SSH_FX_NO_SUCH_PATH;
    }

    boolean isUnsupported() {
        return status == SSH_FX_OP_UNSUPPORTED;
    }

    void check() throws IOException {
        expect(SSH_FXP_STATUS);
    }

    byte[] handle() throws IOException {
        expect(SSH_FXP_HANDLE);
        return body.getBytes();
    }

    /** Copies the data that was read, of which there is some, and returns its length. */
    int copyTo(byte[] target, int offset, int maxLength) throws IOException {
        expect(SSH_FXP_DATA);
        int length = body.getInt();
        if (length <= 0 || length > maxLength) {
            throw new SftpException(SSH_FX_BAD_MESSAGE, "it sent " + length + " bytes when asked for " + maxLength);
        }
        body.getRawBytes(target, offset, length);
        return length;
    }

    long size() throws IOException {
        expect(SSH_FXP_ATTRS);
        return readSize().orElseThrow(() -> new SftpException(SSH_FX_BAD_MESSAGE, "it is no file, or has no size"));
    }

    void addNamesTo(Map<String, OptionalLong> names) throws IOException {
        expect(SSH_FXP_NAME);
        for (long left = body.getUInt(); left > 0; left--) {
            String name = body.getString();
            var unusedLongName = body.getBytes();
            names.put(name, readSize());
        }
    }

    /** Reads an answer to statvfs. A file system that reports no totals is never full. */
    boolean hasLessRoomThan(long bytes) throws IOException {
        expect(SSH_FXP_EXTENDED_REPLY);
        long[] fields = LongStream.generate(body::getLong).limit(8).toArray();
        long blockBytes = fields[1];
        long blocks = fields[2];
        long freeBlocks = fields[4];
        long files = fields[5];
        long freeFiles = fields[7];
        return (blocks > 0 && freeBlocks * blockBytes < bytes) || (files > 0 && freeFiles == 0);
    }

    /** Reads a set of attributes. The size of a link or a folder is not that of an object. */
    private OptionalLong readSize() {
        int flags = body.getInt();
        OptionalLong size =
                (flags & SSH_FILEXFER_ATTR_SIZE) == 0 ? OptionalLong.empty() : OptionalLong.of(body.getLong());
        if ((flags & SSH_FILEXFER_ATTR_UIDGID) != 0) {
            body.getLong();
        }
        int fileType = (flags & SSH_FILEXFER_ATTR_PERMISSIONS) == 0 ? 0 : body.getInt() & S_IFMT;
        if ((flags & SSH_FILEXFER_ATTR_ACMODTIME) != 0) {
            body.getLong();
        }
        for (long strings = (flags & SSH_FILEXFER_ATTR_EXTENDED) == 0 ? 0 : 2 * body.getUInt();
                strings > 0;
                strings--) {
            body.getBytes();
        }
        return fileType == 0 || fileType == S_IFREG ? size : OptionalLong.empty();
    }

    private void expect(int expected) throws SftpException {
        if (!succeeded()) {
            throw new SftpException(status, body.available() > 0 ? body.getString() : getStatusName(status));
        }
        if (type != expected) {
            throw new SftpException(SSH_FX_BAD_MESSAGE, "it answered with " + getCommandMessageName(type));
        }
    }
}
