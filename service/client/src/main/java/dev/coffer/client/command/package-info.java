/** What all commands share: their common options, exit codes and the choice of a snapshot. */
@NullMarked
package dev.coffer.client.command;

import org.jspecify.annotations.NullMarked;
