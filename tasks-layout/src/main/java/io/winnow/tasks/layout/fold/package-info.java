/** StreamFoldTask, which folds the small segments of a stream up to its flush thresholds. */
@NullMarked
package io.winnow.tasks.layout.fold;

import org.jspecify.annotations.NullMarked;
