/** How the values of one metric are combined. Every result can be combined again. */
@NullMarked
package io.winnow.tasks.mergerollup.aggregate;

import org.jspecify.annotations.NullMarked;
