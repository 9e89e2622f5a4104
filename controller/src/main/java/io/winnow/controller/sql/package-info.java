@NullMarked
package io.winnow.controller.sql;

import org.jspecify.annotations.NullMarked;
