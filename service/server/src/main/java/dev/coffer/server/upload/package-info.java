/** From a request's body to a snapshot. */
@NullMarked
package dev.coffer.server.upload;

import org.jspecify.annotations.NullMarked;
