/** PurgeTask, which takes matching rows out of the files. */
@NullMarked
package io.winnow.tasks.layout.purge;

import org.jspecify.annotations.NullMarked;
