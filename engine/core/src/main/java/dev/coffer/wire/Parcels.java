package dev.coffer.wire;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.coffer.chunk.Chunker;
import dev.coffer.encoding.Fields;
import dev.coffer.error.DamagedException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** A batch of parcels as a body: one zstd frame with a checksum, in which each parcel follows its length. */
public final class Parcels {
    public static final String MEDIA_TYPE = "application/vnd.coffer.parcels";
    public static final int MAX_COUNT = 4096;

    private static final int MAX_PARCEL_BYTES = Chunker.MAX_BYTES + (32 << 10);
    private static final int LEVEL = 1;
    private static final int MAX_WINDOW_LOG = 23;

    private Parcels() {}

    public static byte[] encode(Iterable<Parcel> parcels) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try {
            write(parcels.iterator(), body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return body.toByteArray();
    }

    /** Leaves the stream open. A failure of the parcels leaves the frame without its end. */
    public static void write(Iterator<Parcel> parcels, OutputStream body) throws IOException {
        OutputStream shield = CloseShieldOutputStream.wrap(body);
        try (DataOutputStream out = new DataOutputStream(
                new ZstdOutputStreamNoFinalizer(shield, RecyclingBufferPool.INSTANCE, LEVEL).setChecksum(true))) {
            try {
                while (parcels.hasNext()) {
                    byte[] parcel = parcels.next().encode();
                    out.write(ByteBuffer.allocate(Integer.BYTES)
                            .putInt(parcel.length)
                            .array());
                    out.write(parcel);
                }
            } catch (RuntimeException e) {
                shield.close();
                throw e;
            }
        }
    }

    public static List<Parcel> decode(byte[] body) {
        List<Parcel> parcels = new ArrayList<>();
        read(new ByteArrayInputStream(body), parcels::add);
        return parcels;
    }

    /** The checksum comes last, so the visitor must not trust a parcel before this has returned. */
    public static void read(InputStream body, Consumer<Parcel> visitor) {
        try (InputStream in =
                new ZstdInputStreamNoFinalizer(body, RecyclingBufferPool.INSTANCE).setLongMax(MAX_WINDOW_LOG)) {
            int count = 0;
            for (byte[] head = in.readNBytes(Integer.BYTES); head.length > 0; head = in.readNBytes(Integer.BYTES)) {
                if (++count > MAX_COUNT) {
                    throw new LimitException("A batch may have " + MAX_COUNT + " parcels.");
                }
                visitor.accept(readOne(head, in));
            }
        } catch (IOException e) {
            throw new InvalidInputException("The body is not a whole batch of parcels: " + e.getMessage(), e);
        }
    }

    private static Parcel readOne(byte[] head, InputStream in) throws IOException {
        int length = head.length < Integer.BYTES ? -1 : ByteBuffer.wrap(head).getInt();
        if (length < 0 || length > MAX_PARCEL_BYTES) {
            throw new IOException("a parcel may have 0 to " + MAX_PARCEL_BYTES + " bytes.");
        }
        try {
            return Parcel.decode(Fields.parse(IOUtils.readFully(in, length)));
        } catch (DamagedException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
