/** The ways out. Each throws if it cannot read something, and never ends its output as if all were well. */
@NullMarked
package dev.coffer.restore;

import org.jspecify.annotations.NullMarked;
