/** The routes. They parse requests and shape answers, and decide nothing. */
@NullMarked
package io.winnow.controller.api;

import org.jspecify.annotations.NullMarked;
