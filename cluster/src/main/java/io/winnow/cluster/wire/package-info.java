/** The messages between roles, and the clients that send them. */
@NullMarked
package io.winnow.cluster.wire;

import org.jspecify.annotations.NullMarked;
