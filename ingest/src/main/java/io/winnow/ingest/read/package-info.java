/** What the readers of all formats share: matching names to columns, limits and the wording of refusals. */
@NullMarked
package io.winnow.ingest.read;

import org.jspecify.annotations.NullMarked;
