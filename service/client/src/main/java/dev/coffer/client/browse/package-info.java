/** Commands that show what the server has. */
@NullMarked
package dev.coffer.client.browse;

import org.jspecify.annotations.NullMarked;
