/** What the tasks of this module share. */
@NullMarked
package io.winnow.tasks.layout;

import org.jspecify.annotations.NullMarked;
