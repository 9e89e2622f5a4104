/** RescaleTask, which changes a table's number of partitions. */
@NullMarked
package io.winnow.tasks.layout.rescale;

import org.jspecify.annotations.NullMarked;
