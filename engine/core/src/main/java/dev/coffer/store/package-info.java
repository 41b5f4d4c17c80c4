/** Write-once objects. A store is not trusted and knows nothing of what they hold. */
@NullMarked
package dev.coffer.store;

import org.jspecify.annotations.NullMarked;
