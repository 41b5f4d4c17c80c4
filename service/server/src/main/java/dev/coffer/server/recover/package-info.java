/** {@code coffer recover}: lists and restores straight from a store. It starts no server and uses no Spring. */
@NullMarked
package dev.coffer.server.recover;

import org.jspecify.annotations.NullMarked;
