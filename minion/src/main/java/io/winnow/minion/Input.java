package io.winnow.minion;

import io.winnow.table.state.Segment;
import java.nio.file.Path;
import org.roaringbitmap.RoaringBitmap;

/**
 * A local copy of an input that has the segment's CRC, and its valid rows by a server whose copy has it too.
 *
 * @param tombstones among the valid rows
 */
record Input(Segment segment, Path file, RoaringBitmap valid, RoaringBitmap tombstones) {}
