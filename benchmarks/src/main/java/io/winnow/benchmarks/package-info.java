/** {@code bin/benchmark}. */
@NullMarked
package io.winnow.benchmarks;

import org.jspecify.annotations.NullMarked;
