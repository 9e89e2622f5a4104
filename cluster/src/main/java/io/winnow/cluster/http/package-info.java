/** HTTP for every role: Jersey on Grizzly, one shape of error, and the calls between roles. */
@NullMarked
package io.winnow.cluster.http;

import org.jspecify.annotations.NullMarked;
