/** Cron schedules: when they fire, and what they say in words. */
@NullMarked
package io.winnow.controller.cron;

import org.jspecify.annotations.NullMarked;
