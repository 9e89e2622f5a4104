/** Column values: how they are read from text, written as text and read as instants. */
@NullMarked
package io.winnow.table.value;

import org.jspecify.annotations.NullMarked;
