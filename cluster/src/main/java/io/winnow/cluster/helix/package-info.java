/** Joining the Helix cluster, and finding who serves a partition. */
@NullMarked
package io.winnow.cluster.helix;

import org.jspecify.annotations.NullMarked;
