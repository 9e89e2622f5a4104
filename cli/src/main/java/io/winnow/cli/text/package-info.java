/** Text for a terminal. */
@NullMarked
package io.winnow.cli.text;

import org.jspecify.annotations.NullMarked;
