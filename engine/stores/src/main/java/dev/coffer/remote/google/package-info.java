/** Google Cloud Storage, through its JSON API. */
@NullMarked
package dev.coffer.remote.google;

import org.jspecify.annotations.NullMarked;
