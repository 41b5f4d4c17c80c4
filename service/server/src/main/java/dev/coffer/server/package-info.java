/** The service, arranged by feature. Reactor stays in {@code http}; all else is blocking code on virtual threads. */
@NullMarked
package dev.coffer.server;

import org.jspecify.annotations.NullMarked;
