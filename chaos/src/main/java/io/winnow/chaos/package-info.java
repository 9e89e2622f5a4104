@NullMarked
package io.winnow.chaos;

import org.jspecify.annotations.NullMarked;
