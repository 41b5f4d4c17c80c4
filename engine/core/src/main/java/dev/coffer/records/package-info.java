/** Small versioned values in the store, such as snapshots, jobs and tokens, and the right to write them. */
@NullMarked
package dev.coffer.records;

import org.jspecify.annotations.NullMarked;
