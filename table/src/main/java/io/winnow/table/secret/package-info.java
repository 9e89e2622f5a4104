/** What counts as a secret, and how it is kept out of sight. */
@NullMarked
package io.winnow.table.secret;

import org.jspecify.annotations.NullMarked;
