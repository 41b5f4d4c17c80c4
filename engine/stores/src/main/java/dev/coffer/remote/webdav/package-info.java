/** A store on a WebDAV server (RFC 4918). It needs no locks, and no depth beyond 1. */
@NullMarked
package dev.coffer.remote.webdav;

import org.jspecify.annotations.NullMarked;
