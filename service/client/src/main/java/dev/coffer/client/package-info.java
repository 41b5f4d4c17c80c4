/** The `coffer` command. It holds a token and no key, and uses the public API alone. */
@NullMarked
package dev.coffer.client;

import org.jspecify.annotations.NullMarked;
