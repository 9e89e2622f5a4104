/** The controller's gauges, read from what it has in memory. */
@NullMarked
package io.winnow.controller.metrics;

import org.jspecify.annotations.NullMarked;
