/** The deep store: immutable files under keys. */
@NullMarked
package io.winnow.table.store;

import org.jspecify.annotations.NullMarked;
