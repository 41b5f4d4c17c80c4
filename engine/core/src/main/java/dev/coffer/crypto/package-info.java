/** Keys, and the sealing of objects. The JDK does the bulk work; Bouncy Castle derives keys. */
@NullMarked
package dev.coffer.crypto;

import org.jspecify.annotations.NullMarked;
