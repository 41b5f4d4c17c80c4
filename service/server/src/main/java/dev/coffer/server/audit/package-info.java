/** Who downloaded, deleted or changed what, kept in the repository. */
@NullMarked
package dev.coffer.server.audit;

import org.jspecify.annotations.NullMarked;
