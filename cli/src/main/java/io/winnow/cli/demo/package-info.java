/** The main job on the bundled example, as any client of the API could run it. */
@NullMarked
package io.winnow.cli.demo;

import org.jspecify.annotations.NullMarked;
