/** The minion role: it runs the subtasks that Helix gives it. */
@NullMarked
package io.winnow.minion;

import org.jspecify.annotations.NullMarked;
