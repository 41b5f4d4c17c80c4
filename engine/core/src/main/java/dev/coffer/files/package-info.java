/**
 * The local file system, through open handles. Names are bytes and no symbolic link is followed, so neither the locale,
 * the length of a path nor a rename by someone else can send a call to the wrong place.
 */
@NullMarked
package dev.coffer.files;

import org.jspecify.annotations.NullMarked;
