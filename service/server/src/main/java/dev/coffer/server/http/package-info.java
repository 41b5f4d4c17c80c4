/** The edge between Netty and blocking code: bodies as streams, queries as bytes, failures as problem details. */
@NullMarked
package dev.coffer.server.http;

import org.jspecify.annotations.NullMarked;
