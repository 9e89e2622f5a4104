@NullMarked
package io.winnow.iceberg;

import org.jspecify.annotations.NullMarked;
