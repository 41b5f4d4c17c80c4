/** What the stores of Azure and Google need, and their SDKs lack. */
@NullMarked
package dev.coffer.remote.cloud;

import org.jspecify.annotations.NullMarked;
