/** Recognises and unpacks the compressed streams that clients send. A stream is decoded whole or refused. */
@NullMarked
package dev.coffer.compression;

import org.jspecify.annotations.NullMarked;
