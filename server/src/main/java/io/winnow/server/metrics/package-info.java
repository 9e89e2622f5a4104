/** The server's gauges, read from its latest folds. */
@NullMarked
package io.winnow.server.metrics;

import org.jspecify.annotations.NullMarked;
