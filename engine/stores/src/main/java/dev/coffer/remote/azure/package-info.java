/** Azure Blob Storage. */
@NullMarked
package dev.coffer.remote.azure;

import org.jspecify.annotations.NullMarked;
