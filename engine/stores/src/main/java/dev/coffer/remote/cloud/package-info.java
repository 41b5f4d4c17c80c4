/** What the stores of the clouds need, and their SDKs lack. */
@NullMarked
package dev.coffer.remote.cloud;

import org.jspecify.annotations.NullMarked;
