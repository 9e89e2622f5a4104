/** RefreshSegmentTask: declared layouts, and the rewrites that bring segments to them. */
@NullMarked
package io.winnow.tasks.layout.refresh;

import org.jspecify.annotations.NullMarked;
