/** A server's primary-key index: its memory, and its load from a snapshot. */
@NullMarked
package io.winnow.benchmarks.index;

import org.jspecify.annotations.NullMarked;
