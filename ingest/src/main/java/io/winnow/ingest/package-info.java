/** Request bodies into staged segments, and rows into exports. */
@NullMarked
package io.winnow.ingest;

import org.jspecify.annotations.NullMarked;
