/** What the task framework costs. */
@NullMarked
package io.winnow.benchmarks.tasks;

import org.jspecify.annotations.NullMarked;
