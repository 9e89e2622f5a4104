/** Guesses a schema and a table config from a sample file. */
@NullMarked
package io.winnow.ingest.infer;

import org.jspecify.annotations.NullMarked;
