/** Sorting, grouping and predicates over segments, on embedded DuckDB. */
@NullMarked
package io.winnow.query;

import org.jspecify.annotations.NullMarked;
