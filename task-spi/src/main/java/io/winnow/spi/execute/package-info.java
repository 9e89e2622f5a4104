/** Doing work: turning verified inputs into outputs on a minion. */
@NullMarked
package io.winnow.spi.execute;

import org.jspecify.annotations.NullMarked;
