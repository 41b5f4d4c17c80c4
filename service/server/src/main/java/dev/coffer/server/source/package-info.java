/** What the server pulls backups from: folders, databases, disks, other hosts and the operator's commands. */
@NullMarked
package dev.coffer.server.source;

import org.jspecify.annotations.NullMarked;
