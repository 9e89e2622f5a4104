/** What controllers and minions both know about loading files. */
@NullMarked
package io.winnow.cluster.files;

import org.jspecify.annotations.NullMarked;
