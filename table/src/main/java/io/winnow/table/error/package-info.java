/** Errors with a stable code and a next step. */
@NullMarked
package io.winnow.table.error;

import org.jspecify.annotations.NullMarked;
