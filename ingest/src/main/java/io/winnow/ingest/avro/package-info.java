/** Reads Avro container files. */
@NullMarked
package io.winnow.ingest.avro;

import org.jspecify.annotations.NullMarked;
