/** Commands that change jobs and tokens, and run the server's tasks. */
@NullMarked
package dev.coffer.client.admin;

import org.jspecify.annotations.NullMarked;
