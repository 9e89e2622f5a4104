/** The expressions of transforms and filters: their syntax, their stored form and their functions. */
@NullMarked
package io.winnow.table.transform;

import org.jspecify.annotations.NullMarked;
