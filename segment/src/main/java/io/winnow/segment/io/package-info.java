/** Opens Parquet files of any writer with no Hadoop jar on the class path. */
@NullMarked
package io.winnow.segment.io;

import org.jspecify.annotations.NullMarked;
