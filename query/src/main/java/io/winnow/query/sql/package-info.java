@NullMarked
package io.winnow.query.sql;

import org.jspecify.annotations.NullMarked;
