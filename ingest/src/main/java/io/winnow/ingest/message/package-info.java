/** Decoders of the messages in a topic. */
@NullMarked
package io.winnow.ingest.message;

import org.jspecify.annotations.NullMarked;
