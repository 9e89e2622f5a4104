/** Rows from JSON and CSV. */
@NullMarked
package io.winnow.ingest.text;

import org.jspecify.annotations.NullMarked;
