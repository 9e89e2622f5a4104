/** Encodes and decodes one column's pages, with no object per value. */
@NullMarked
package io.winnow.segment.column;

import org.jspecify.annotations.NullMarked;
