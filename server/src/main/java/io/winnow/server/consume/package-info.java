/** Runs a consumer for each table that Helix has given this server topic partitions of. */
@NullMarked
package io.winnow.server.consume;

import org.jspecify.annotations.NullMarked;
