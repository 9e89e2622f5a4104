/** A whole cluster for benchmarks that go through the API. */
@NullMarked
package io.winnow.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
