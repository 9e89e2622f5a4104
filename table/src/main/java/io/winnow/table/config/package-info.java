/** Schemas and table configs, resolved. The records here are stored in the commit log as they stand, so their component names are part of the stored format, and a later release never has to parse a user's JSON again to open a table. */
@NullMarked
package io.winnow.table.config;

import org.jspecify.annotations.NullMarked;
