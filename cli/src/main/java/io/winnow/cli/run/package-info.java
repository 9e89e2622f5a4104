/** Waiting for tasks, and the one-shot run that plans and executes them. */
@NullMarked
package io.winnow.cli.run;

import org.jspecify.annotations.NullMarked;
