/**
 * Spares: Reed-Solomon parity for packs and a second copy of each small object, as docs/format-parity.md describes.
 * It holds no key. Its checksums locate damage, and only the caller's check makes mended bytes count.
 */
@NullMarked
package dev.coffer.parity;

import org.jspecify.annotations.NullMarked;
