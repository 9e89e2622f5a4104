/** Choosing work: a pure function from a table's segments to a plan. */
@NullMarked
package io.winnow.spi.plan;

import org.jspecify.annotations.NullMarked;
