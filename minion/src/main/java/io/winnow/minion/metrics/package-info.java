/** What a minion counts about its attempts. */
@NullMarked
package io.winnow.minion.metrics;

import org.jspecify.annotations.NullMarked;
