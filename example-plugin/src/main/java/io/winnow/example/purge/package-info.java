/** An example of a purger for PurgeTask. */
@NullMarked
package io.winnow.example.purge;

import org.jspecify.annotations.NullMarked;
