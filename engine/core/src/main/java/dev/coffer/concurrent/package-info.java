/** Small tools for blocking code on virtual threads. Nothing here interrupts: that would close shared files. */
@NullMarked
package dev.coffer.concurrent;

import org.jspecify.annotations.NullMarked;
