/** Running contestants in turn, and the figures that come of it. */
@NullMarked
package io.winnow.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
