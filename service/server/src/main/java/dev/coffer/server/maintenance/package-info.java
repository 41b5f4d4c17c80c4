/** Tasks and routes that concern the repository as a whole. */
@NullMarked
package dev.coffer.server.maintenance;

import org.jspecify.annotations.NullMarked;
