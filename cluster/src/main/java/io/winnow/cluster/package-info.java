/** What the roles share: their properties, plugins and background loops. */
@NullMarked
package io.winnow.cluster;

import org.jspecify.annotations.NullMarked;
