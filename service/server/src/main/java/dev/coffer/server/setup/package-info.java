/** From the operator's settings to an open repository and a listening port. */
@NullMarked
package dev.coffer.server.setup;

import org.jspecify.annotations.NullMarked;
