/** The merge beside its peers. */
@NullMarked
package io.winnow.benchmarks.merge;

import org.jspecify.annotations.NullMarked;
