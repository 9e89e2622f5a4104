/** The primary-key index and validDocIds, as a function of a partition's steps and nothing else. */
@NullMarked
package io.winnow.server.fold;

import org.jspecify.annotations.NullMarked;
