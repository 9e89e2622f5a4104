/** Writes the rows of a subtask's buckets. */
@NullMarked
package io.winnow.tasks.mergerollup.execute;

import org.jspecify.annotations.NullMarked;
