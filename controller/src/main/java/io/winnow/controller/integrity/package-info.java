/** Checking a table's files and rows, and repairing or giving up what is damaged. */
@NullMarked
package io.winnow.controller.integrity;

import org.jspecify.annotations.NullMarked;
