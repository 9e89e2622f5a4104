package io.winnow.tasks.mergerollup.plan;

/** The buckets from {@code first} to {@code last}, both included. */
record Span(long first, long last) {
    static Span of(long bucket) {
        return new Span(bucket, bucket);
    }

    boolean overlaps(Span other) {
        return first <= other.last && other.first <= last;
    }

    Span with(Span other) {
        return new Span(Math.min(first, other.first), Math.max(last, other.last));
    }
}
