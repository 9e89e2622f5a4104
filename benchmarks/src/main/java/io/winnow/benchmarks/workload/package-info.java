/** The data that several benchmarks share. */
@NullMarked
package io.winnow.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
