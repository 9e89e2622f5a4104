/** Leadership, the logs that a leader commits to, and the definitions of schemas and tables. */
@NullMarked
package io.winnow.controller.catalog;

import org.jspecify.annotations.NullMarked;
