/** Prometheus's text format. Names are written as given, because Pinot's do not follow Prometheus's conventions. */
@NullMarked
package io.winnow.cluster.metrics;

import org.jspecify.annotations.NullMarked;
