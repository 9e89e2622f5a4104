/** Tables, columns and the Java values that stand for their types. */
@NullMarked
package io.winnow.spi.data;

import org.jspecify.annotations.NullMarked;
