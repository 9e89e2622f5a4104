/** Typed task settings, declared once and parsed when a table is written. */
@NullMarked
package io.winnow.spi.settings;

import org.jspecify.annotations.NullMarked;
