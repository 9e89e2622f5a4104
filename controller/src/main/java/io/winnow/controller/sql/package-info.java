/** SQL's routes, and the processes and files that its queries use. */
@NullMarked
package io.winnow.controller.sql;

import org.jspecify.annotations.NullMarked;
