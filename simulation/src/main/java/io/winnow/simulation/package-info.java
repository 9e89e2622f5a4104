@NullMarked
package io.winnow.simulation;

import org.jspecify.annotations.NullMarked;
