@NullMarked
package io.winnow.cluster.access;

import org.jspecify.annotations.NullMarked;
