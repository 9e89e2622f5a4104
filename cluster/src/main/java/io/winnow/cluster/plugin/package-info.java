/** Task types from jars, each in a class loader of its own. */
@NullMarked
package io.winnow.cluster.plugin;

import org.jspecify.annotations.NullMarked;
