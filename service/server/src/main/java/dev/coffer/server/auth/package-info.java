/** Who is calling, and what they may do. */
@NullMarked
package dev.coffer.server.auth;

import org.jspecify.annotations.NullMarked;
