@NullMarked
package io.winnow.table.ambient;

import org.jspecify.annotations.NullMarked;
