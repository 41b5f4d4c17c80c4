package dev.coffer.remote.sftp;

import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_READ;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Moves the bytes of an open file, with so many requests under way that latency does not set the pace. */
final class Transfer {
    /** Whole pages that fit, with their request, into the 32 KiB packet that every server takes. */
    private static final int PIECE_BYTES = 28 << 10;

    private static final int MAX_PIECES_UNDER_WAY = 128;

    private record Piece(int start, int length, Channel.Asked asked) {}

    private Transfer() {}

    /** Returns the last writes, whose answers the caller must check. */
    static Deque<Channel.Asked> write(Channel channel, byte[] handle, InputStream input) throws IOException {
        Deque<Channel.Asked> underWay = new ArrayDeque<>();
        byte[] piece = new byte[PIECE_BYTES];
        long offset = 0;
        for (int length; (length = input.readNBytes(piece, 0, PIECE_BYTES)) > 0; offset += length) {
            if (underWay.size() == MAX_PIECES_UNDER_WAY) {
                underWay.remove().reply().check();
            }
            underWay.add(channel.ask(
                    SSH_FXP_WRITE, handle, offset, length == PIECE_BYTES ? piece : Arrays.copyOf(piece, length)));
        }
        return underWay;
    }

    /** A server may send less than it was asked for anywhere in a file. Only its word marks the end. */
    static byte[] read(Channel channel, byte[] handle, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        Deque<Piece> underWay = new ArrayDeque<>();
        int end = length;
        int next = 0;
        while (next < end || !underWay.isEmpty()) {
            while (next < end && underWay.size() < MAX_PIECES_UNDER_WAY) {
                int count = Math.min(PIECE_BYTES, end - next);
                underWay.add(new Piece(next, count, channel.ask(SSH_FXP_READ, handle, offset + next, count)));
                next += count;
            }
            Piece piece = underWay.remove();
            Reply reply = piece.asked().reply();
            if (reply.isEnd()) {
                end = Math.min(end, piece.start());
                continue;
            }
            int count = reply.copyTo(bytes, piece.start(), piece.length());
            if (count < piece.length()) {
                int start = piece.start() + count;
                int rest = piece.length() - count;
                underWay.add(new Piece(start, rest, channel.ask(SSH_FXP_READ, handle, offset + start, rest)));
            }
        }
        return end == length ? bytes : Arrays.copyOf(bytes, end);
    }
}
