/** The commands that talk to a running controller. */
@NullMarked
package io.winnow.cli.commands;

import org.jspecify.annotations.NullMarked;
