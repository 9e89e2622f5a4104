/** JSON as Winnow stores it and sends it between roles. */
@NullMarked
package io.winnow.table.json;

import org.jspecify.annotations.NullMarked;
