/** From a snapshot to a reply's body. */
@NullMarked
package dev.coffer.server.download;

import org.jspecify.annotations.NullMarked;
