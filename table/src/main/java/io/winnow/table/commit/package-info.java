/** What a commit can do, and the checks that decide whether it may. Nothing here does I/O or reads a clock. */
@NullMarked
package io.winnow.table.commit;

import org.jspecify.annotations.NullMarked;
