package io.winnow.compact;

import java.util.stream.Stream;

/** How much some Parquet files hold. */
public record Totals(long files, long rows, long bytes) {
    static Totals sum(Stream<Totals> parts) {
        return parts.reduce(
                new Totals(0, 0, 0),
                (one, other) -> new Totals(one.files + other.files, one.rows + other.rows, one.bytes + other.bytes));
    }
}
