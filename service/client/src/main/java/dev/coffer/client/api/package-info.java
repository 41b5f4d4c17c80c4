/** Requests to the server, and what becomes of those that fail. */
@NullMarked
package dev.coffer.client.api;

import org.jspecify.annotations.NullMarked;
