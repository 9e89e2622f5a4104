/** The web console's files, and the routes that only it uses. Those are not public, and may change with any release. */
@NullMarked
package io.winnow.controller.console;

import org.jspecify.annotations.NullMarked;
