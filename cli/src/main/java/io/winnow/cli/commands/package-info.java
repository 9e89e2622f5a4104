/** The commands that talk to a running controller, and {@code infer}, which shares the flags of {@code ingest}. */
@NullMarked
package io.winnow.cli.commands;

import org.jspecify.annotations.NullMarked;
