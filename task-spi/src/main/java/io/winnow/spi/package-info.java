/** What a task plugin implements and is given. Everything public under this package stays compatible between releases. */
@NullMarked
package io.winnow.spi;

import org.jspecify.annotations.NullMarked;
