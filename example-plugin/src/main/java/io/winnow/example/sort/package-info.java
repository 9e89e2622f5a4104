/** An example of a plugin. It needs nothing but the SPI. */
@NullMarked
package io.winnow.example.sort;

import org.jspecify.annotations.NullMarked;
