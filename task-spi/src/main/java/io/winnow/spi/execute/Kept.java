package io.winnow.spi.execute;

/** Something that a rewrite which combines rows leaves as it was. With {@code verify: content}, the framework checks it. */
public record Kept(String column, Measure measure) {
    public enum Measure {
        /** The same values, as often, in the same rows as those of the other such columns. */
        VALUES,
        /** As {@link #VALUES}, however often each such row occurs. */
        DISTINCT_VALUES,
        /** Of a single-valued number, as are the next two. A NaN among the values makes each of them NaN. */
        SUM,
        MIN,
        MAX
    }
}
