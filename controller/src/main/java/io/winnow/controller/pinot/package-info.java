/** Apache Pinot's operator routes, in its shapes and spellings, as views of Winnow's own records. */
@NullMarked
package io.winnow.controller.pinot;

import org.jspecify.annotations.NullMarked;
