/**
 * The programs that load PostgreSQL and SQLite dumps through JDBC. Each runs in a process of its own, without Spring:
 * settings come in variables and the dump on standard input, and {@link dev.coffer.server.drill.loader.Loader} tells
 * the result.
 */
@NullMarked
package dev.coffer.server.drill.loader;

import org.jspecify.annotations.NullMarked;
