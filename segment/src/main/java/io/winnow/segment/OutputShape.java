package io.winnow.segment;

import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Codec;
import io.winnow.spi.execute.OutputLimits;

/** How outputs are compressed, and where their files and row groups end. */
record OutputShape(Codec codec, OutputLimits limits, GroupSize groupSize) {}
