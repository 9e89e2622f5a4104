/** Merges small segments of an upsert table and leaves their overwritten rows behind. */
@NullMarked
package io.winnow.tasks.upsertmerge;

import org.jspecify.annotations.NullMarked;
