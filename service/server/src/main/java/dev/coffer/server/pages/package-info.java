/** What a browser loads: the console, the API explorer and the spec. All of it comes from the server's own jars. */
@NullMarked
package dev.coffer.server.pages;

import org.jspecify.annotations.NullMarked;
