/** Which stored rows count: snapshots of validDocIds, and the sources of rewritten rows. No bitmap is changed once it is in one of these records. */
@NullMarked
package io.winnow.table.validity;

import org.jspecify.annotations.NullMarked;
