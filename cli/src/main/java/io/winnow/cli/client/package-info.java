/** Calls to a controller's public API. */
@NullMarked
package io.winnow.cli.client;

import org.jspecify.annotations.NullMarked;
