package dev.coffer.server.source.qemu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.security.MessageDigest;

/** The server's side of NBD, as little as QEMU needs: the fixed newstyle handshake, and simple replies. */
final class NbdProtocol {
    private static final long GREETING = 0x4e42444d41474943L;
    private static final long OPTION = 0x49484156454F5054L;
    private static final long OPTION_REPLY = 0x3e889045565a9L;
    private static final int REQUEST = 0x25609513;
    private static final int REPLY = 0x67446698;

    private static final int FIXED_NEWSTYLE = 1;
    private static final int OPTION_EXPORT_NAME = 1;
    private static final int UNSUPPORTED = 0x80000001;
    private static final int HAS_FLAGS = 1;
    private static final int TAKES_WRITE_ZEROES = 1 << 6;
    private static final int RESERVED_BYTES = 124;

    private static final int READ = 0;
    private static final int WRITE = 1;
    private static final int DISCONNECT = 2;
    private static final int WRITE_ZEROES = 6;

    private static final int MAX_OPTION_BYTES = 8192;
    private static final int MAX_PAYLOAD_BYTES = 32 << 20;

    private final DataInputStream in;
    private final DataOutputStream out;

    NbdProtocol(SocketChannel channel) {
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    }

    void negotiate(String export, long bytes) throws IOException {
        out.writeLong(GREETING);
        out.writeLong(OPTION);
        out.writeShort(FIXED_NEWSTYLE);
        out.flush();
        require(in.readInt() == FIXED_NEWSTYLE);
        require(MessageDigest.isEqual(awaitExportName(), export.getBytes(UTF_8)));
        out.writeLong(bytes);
        out.writeShort(HAS_FLAGS | TAKES_WRITE_ZEROES);
        out.write(new byte[RESERVED_BYTES]);
        out.flush();
    }

    /** Returns when the client takes its leave. */
    void serve(Volume volume) throws IOException {
        while (true) {
            require(in.readInt() == REQUEST);
            in.skipNBytes(Short.BYTES);
            int type = in.readUnsignedShort();
            long cookie = in.readLong();
            long offset = in.readLong();
            int length = in.readInt();
            require(type == READ || offset % Volume.CLUSTER_BYTES == 0);
            byte[] answer = new byte[0];
            switch (type) {
                // QEMU reads only old clusters, and Image puts those in whatever it is sent.
                case READ -> answer = new byte[bounded(length, MAX_PAYLOAD_BYTES)];
                case WRITE -> volume.write(offset, readBytes(bounded(length, MAX_PAYLOAD_BYTES)));
                case WRITE_ZEROES -> volume.writeZeros(offset, Integer.toUnsignedLong(length));
                case DISCONNECT -> {
                    return;
                }
                default -> throw new ProtocolException("A request of type " + type + " was not offered.");
            }
            out.writeInt(REPLY);
            out.writeInt(0);
            out.writeLong(cookie);
            out.write(answer);
            out.flush();
        }
    }

    /** A client falls back to this oldest option when all others are declined. */
    private byte[] awaitExportName() throws IOException {
        while (true) {
            require(in.readLong() == OPTION);
            int option = in.readInt();
            byte[] data = readBytes(bounded(in.readInt(), MAX_OPTION_BYTES));
            if (option == OPTION_EXPORT_NAME) {
                return data;
            }
            out.writeLong(OPTION_REPLY);
            out.writeInt(option);
            out.writeInt(UNSUPPORTED);
            out.writeInt(0);
            out.flush();
        }
    }

    private byte[] readBytes(int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }

    private static int bounded(int length, int most) throws ProtocolException {
        require(length >= 0 && length <= most);
        return length;
    }

    private static void require(boolean condition) throws ProtocolException {
        if (!condition) {
            throw new ProtocolException("The client does not behave as QEMU does.");
        }
    }
}
