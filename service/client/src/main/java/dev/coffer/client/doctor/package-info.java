/** Finds what stands between this host and a working backup. */
@NullMarked
package dev.coffer.client.doctor;

import org.jspecify.annotations.NullMarked;
