/**
 * The tar and zip formats. They are read and written here because libraries turn names and attributes into text, take a
 * cut tar for a whole one, and finish an archive that has failed.
 */
@NullMarked
package dev.coffer.archive;

import org.jspecify.annotations.NullMarked;
