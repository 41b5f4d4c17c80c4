/** What the protocols share that keep objects as files in folders, laid out as on a local disk. */
@NullMarked
package dev.coffer.remote.folders;

import org.jspecify.annotations.NullMarked;
