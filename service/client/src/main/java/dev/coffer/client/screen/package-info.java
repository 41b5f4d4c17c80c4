/** Results on standard output; messages and progress on standard error. */
@NullMarked
package dev.coffer.client.screen;

import org.jspecify.annotations.NullMarked;
