package io.winnow.segment;

import java.nio.file.Path;
import org.roaringbitmap.RoaringBitmap;

/** A segment and the rows of it that a merge keeps. The bitmap must not change during the merge. */
public record MergeInput(Path file, RoaringBitmap validDocIds) {}
