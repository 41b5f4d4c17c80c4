/** Opens a repository, and puts and gets its chunks. Packs, blocks, deltas and the index end here. */
@NullMarked
package dev.coffer.repository;

import org.jspecify.annotations.NullMarked;
