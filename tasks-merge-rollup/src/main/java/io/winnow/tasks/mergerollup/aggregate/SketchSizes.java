package io.winnow.tasks.mergerollup.aggregate;

/** How large and exact a merged sketch is: the first two for Theta, and {@code k} for KLL. */
public record SketchSizes(int nominalEntries, float samplingProbability, int k) {}
