/** The server role: it holds the partitions that Helix gives it, and answers for their validDocIds. */
@NullMarked
package io.winnow.server;

import org.jspecify.annotations.NullMarked;
