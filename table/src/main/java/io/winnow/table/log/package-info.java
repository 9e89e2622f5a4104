/** Ordering commits and making them durable: files in the deep store, and one pointer that decides. */
@NullMarked
package io.winnow.table.log;

import org.jspecify.annotations.NullMarked;
