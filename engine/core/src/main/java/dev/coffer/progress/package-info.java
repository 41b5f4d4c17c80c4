/** How long work reports on itself, and learns that it should stop. */
@NullMarked
package dev.coffer.progress;

import org.jspecify.annotations.NullMarked;
