/** Copies a disk of a running QEMU as it was at one moment: QMP gives the orders, and the data comes over NBD. */
@NullMarked
package dev.coffer.server.source.qemu;

import org.jspecify.annotations.NullMarked;
