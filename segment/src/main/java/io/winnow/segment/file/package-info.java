/** Internal to this module: lays row groups, page indexes and the footer out in a Parquet file. */
@NullMarked
package io.winnow.segment.file;

import org.jspecify.annotations.NullMarked;
