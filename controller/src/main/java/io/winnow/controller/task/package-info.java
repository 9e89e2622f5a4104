/** Tasks: their settings, planning, schedules, attempts, and their hand-over to Helix. */
@NullMarked
package io.winnow.controller.task;

import org.jspecify.annotations.NullMarked;
