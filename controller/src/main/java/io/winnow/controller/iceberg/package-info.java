@NullMarked
package io.winnow.controller.iceberg;

import org.jspecify.annotations.NullMarked;
