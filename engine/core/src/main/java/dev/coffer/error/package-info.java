/** The failures that callers tell apart. Each message is written for the user: the cause, then what to do. */
@NullMarked
package dev.coffer.error;

import org.jspecify.annotations.NullMarked;
