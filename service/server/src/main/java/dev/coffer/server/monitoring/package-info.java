/** Health and Prometheus metrics. */
@NullMarked
package dev.coffer.server.monitoring;

import org.jspecify.annotations.NullMarked;
