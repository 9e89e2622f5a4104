/** The only code that deletes files from the deep store. */
@NullMarked
package io.winnow.table.sweep;

import org.jspecify.annotations.NullMarked;
