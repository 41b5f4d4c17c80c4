/**
 * Tells a whole dump from one that broke off. When the producer in {@code pg_dump | curl} dies, the request still
 * ends normally, so only the content can show it. The rules are in {@code docs/dumps.md}.
 */
@NullMarked
package dev.coffer.dump;

import org.jspecify.annotations.NullMarked;
