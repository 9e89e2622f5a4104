/** What a log's commits add up to. The records are immutable, and a manifest stores them as they stand, so their component names are part of the stored format. */
@NullMarked
package io.winnow.table.state;

import org.jspecify.annotations.NullMarked;
