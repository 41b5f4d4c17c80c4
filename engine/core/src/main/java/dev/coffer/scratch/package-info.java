/** Working data that may outgrow memory. What goes to disk is sealed under a key that dies with the process. */
@NullMarked
package dev.coffer.scratch;

import org.jspecify.annotations.NullMarked;
