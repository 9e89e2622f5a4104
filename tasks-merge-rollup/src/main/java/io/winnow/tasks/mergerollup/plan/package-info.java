/** Which buckets are due, and which segments each one takes. */
@NullMarked
package io.winnow.tasks.mergerollup.plan;

import org.jspecify.annotations.NullMarked;
