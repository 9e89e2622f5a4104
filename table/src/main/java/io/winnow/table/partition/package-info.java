/** Routes rows to partitions. Stored rows depend on every result here, so none may ever change. */
@NullMarked
package io.winnow.table.partition;

import org.jspecify.annotations.NullMarked;
