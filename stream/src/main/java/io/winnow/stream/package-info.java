/** Reads Kafka topics into staged rows. Only this package uses Kafka's client, and it knows nothing of the cluster. */
@NullMarked
package io.winnow.stream;

import org.jspecify.annotations.NullMarked;
