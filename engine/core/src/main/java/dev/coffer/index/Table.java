package dev.coffer.index;

import java.nio.ByteBuffer;

/** The kinds of row in the database. A row's key is its table's letter and the parts named here. */
enum Table {
    /** Pack id: its header, its size and the kind of its chunks. */
    PACKS('p'),
    /** Block address: its row of the pack's table. */
    BLOCKS('b'),
    /** Chunk id: what deltas on it have cost, and its copies. */
    CHUNKS('c'),
    /** Anchor: the sequence number and id of the newest plain chunk that has it. */
    ANCHORS('a'),
    /** No parts: the highest sequence number of any pack. A pack that has it need not look which anchors are newer. */
    NEWEST_PACK('w'),
    /** Block address: nothing. */
    DAMAGED_BLOCKS('d'),
    /** Kind and object id: the id of the record in it. */
    RECORD_OBJECTS('o'),
    /** Kind and record id: the object id and sealed bytes of its newest version. */
    RECORDS('r'),
    /** Keyed family, keyed list name and position: nothing. */
    LISTS('l'),
    /** Job id, keyed folder and keyed path: a run's number, the file's keyed signature, and what it held. */
    FILES('f'),
    /** Job id: the number of its last whole scan. */
    SCANS('n'),
    /** Job id and chunk id: the chunk's length, or zero for a page. */
    JOB_CHUNKS('j'),
    /** No parts: how many reclaims there were. Job id: that number when its chunks were last dropped. */
    RECLAIMS('g'),
    /** Snapshot id and a replica's name: nothing. */
    COPIES('y'),
    /** No parts: the highest sequence number seen. */
    SEQUENCE('s'),
    /** No parts: the sequence number of the last horizon that the records were held against. */
    HORIZON('h'),
    /** No parts: for how many of a cluster's erases this state was cleared. */
    ERASES_CLEARED('e'),
    /** No parts: nothing. It is there if this state has seen the repository made, or an admin has confirmed it. */
    CONFIRMED('k');

    private final char letter;

    Table(char letter) {
        this.letter = letter;
    }

    byte[] key(byte[]... parts) {
        int length = 1;
        for (byte[] part : parts) {
            length += part.length;
        }
        ByteBuffer key = ByteBuffer.allocate(length).put((byte) letter);
        for (byte[] part : parts) {
            key.put(part);
        }
        return key.array();
    }
}
