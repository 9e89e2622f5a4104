/** Publishing tables to Iceberg, and the REST catalog that serves them. */
@NullMarked
package io.winnow.controller.iceberg;

import org.jspecify.annotations.NullMarked;
