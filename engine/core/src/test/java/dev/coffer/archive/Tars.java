package dev.coffer.archive;

import static dev.coffer.compression.Packing.join;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Map;

/** Makes tars byte by byte, for what no installed program writes. Text has a character for each byte. */
final class Tars {
    private Tars() {}

    static byte[] tar(byte[]... members) {
        return join(join(members), new byte[1024]);
    }

    static byte[] file(String name, String content) {
        return member('0', name, content, Map.of());
    }

    static byte[] link(char type, String name, String target) {
        return member(type, name, "", Map.of(157, target));
    }

    static byte[] pax(char type, String... records) {
        StringBuilder text = new StringBuilder();
        for (String record : records) {
            text.append("%08d %s\n".formatted(record.length() + 10, record));
        }
        return member(type, "pax", text.toString(), Map.of());
    }

    /** A ustar header with other text at some offsets, and the content. */
    static byte[] member(char type, String name, String content, Map<Integer, String> changes) {
        byte[] block = new byte[512];
        put(block, 0, name);
        put(block, 100, "0000644");
        put(block, 124, "%011o".formatted(content.length()));
        put(block, 148, " ".repeat(8) + type);
        put(block, 257, "ustar\0" + "00");
        changes.forEach((at, text) -> put(block, at, text));
        put(block, 148, "%06o\0".formatted(new String(block, ISO_8859_1).chars().sum()));
        return join(block, padded(content));
    }

    static byte[] padded(String content) {
        return Arrays.copyOf(content.getBytes(ISO_8859_1), Math.ceilDiv(content.length(), 512) * 512);
    }

    private static void put(byte[] block, int at, String text) {
        System.arraycopy(text.getBytes(ISO_8859_1), 0, block, at, text.length());
    }
}
