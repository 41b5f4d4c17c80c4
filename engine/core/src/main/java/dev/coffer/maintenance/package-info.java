/** What keeps a repository small and whole over the years. */
@NullMarked
package dev.coffer.maintenance;

import org.jspecify.annotations.NullMarked;
