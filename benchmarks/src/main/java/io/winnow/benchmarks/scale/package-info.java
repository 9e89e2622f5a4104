/** Tables of very many small segments, on a whole cluster in one process. */
@NullMarked
package io.winnow.benchmarks.scale;

import org.jspecify.annotations.NullMarked;
