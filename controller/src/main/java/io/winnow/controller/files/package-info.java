/** Finds, reads and commits the files that tables load. */
@NullMarked
package io.winnow.controller.files;

import org.jspecify.annotations.NullMarked;
