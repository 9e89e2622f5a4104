@NullMarked
package io.winnow.controller.integrity;

import org.jspecify.annotations.NullMarked;
