/** Rows in and out: appends, and reads of one pinned version. */
@NullMarked
package io.winnow.controller.rows;

import org.jspecify.annotations.NullMarked;
