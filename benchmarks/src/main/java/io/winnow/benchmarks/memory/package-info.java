/** Ten times the rows in the same small heap. */
@NullMarked
package io.winnow.benchmarks.memory;

import org.jspecify.annotations.NullMarked;
