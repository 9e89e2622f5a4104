package io.winnow.table.state;

import java.util.List;

/** What a rewrite read and wrote. Rows are stored ones, valid or not. */
public record RewriteSizes(long inputRows, long inputBytes, long outputRows, long outputBytes) {
    public static RewriteSizes of(List<Segment> inputs, List<Segment> outputs) {
        return new RewriteSizes(
                inputs.stream().mapToLong(Segment::rows).sum(),
                        inputs.stream().mapToLong(Segment::bytes).sum(),
                outputs.stream().mapToLong(Segment::rows).sum(),
                        outputs.stream().mapToLong(Segment::bytes).sum());
    }

    public RewriteSizes plus(RewriteSizes other) {
        return new RewriteSizes(
                inputRows + other.inputRows,
                inputBytes + other.inputBytes,
                outputRows + other.outputRows,
                outputBytes + other.outputBytes);
    }
}
