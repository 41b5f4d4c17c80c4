/** Directories and files as stacks of pages. A look-up, a seek or one change touches only one page of each level. */
@NullMarked
package dev.coffer.tree;

import org.jspecify.annotations.NullMarked;
