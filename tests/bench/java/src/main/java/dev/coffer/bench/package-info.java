/** JMH benchmarks of the engine's parts, and a program that fills large repositories. {@code tests/bench/run} runs them. */
@NullMarked
package dev.coffer.bench;

import org.jspecify.annotations.NullMarked;
