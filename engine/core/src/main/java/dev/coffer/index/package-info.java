/**
 * What a server keeps on its own disk to find things quickly. All of it can be made again from the store, and none of
 * it is readable user data: ids are random or keyed, and records stay sealed.
 */
@NullMarked
package dev.coffer.index;

import org.jspecify.annotations.NullMarked;
