/** {@code bin/winnow compact} beside DuckDB. */
@NullMarked
package io.winnow.benchmarks.compact;

import org.jspecify.annotations.NullMarked;
