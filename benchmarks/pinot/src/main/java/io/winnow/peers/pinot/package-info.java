/** Apache Pinot as a peer. Its libraries clash with Winnow's, so it has a module and a process of its own. */
@NullMarked
package io.winnow.peers.pinot;

import org.jspecify.annotations.NullMarked;
