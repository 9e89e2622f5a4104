/** The settings of both tasks, parsed and checked against the table. */
@NullMarked
package io.winnow.tasks.mergerollup.settings;

import org.jspecify.annotations.NullMarked;
