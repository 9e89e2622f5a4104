/** The controller's side of consuming a topic: assignment, commits, and the routes that show and steer it. */
@NullMarked
package io.winnow.controller.stream;

import org.jspecify.annotations.NullMarked;
