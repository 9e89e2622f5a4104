package io.winnow.query;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.Kept;
import io.winnow.spi.execute.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sums up rows in a way that no order and no division into files changes. DuckDB shares no code with Winnow's writers. */
public record Content(Engine engine) {
    public record Digest(long rows, long sum) {
        public static final Digest EMPTY = new Digest(0, 0);

        public Digest plus(Digest other) {
            return new Digest(rows + other.rows, sum + other.sum);
        }

        public String hex() {
            return HexFormat.of().toHexDigits(sum);
        }
    }

    /** @param slack how far rounding may have moved a total of floats; 0 for an exact one */
    public record Total(String text, double slack) {
        public boolean agreesWith(Total other) {
            if (text.equals(other.text) || slack + other.slack == 0) {
                return text.equals(other.text);
            }
            Double one = finite(text);
            Double two = finite(other.text);
            return one == null || two == null
                    ? one == null && two == null && !Set.of(text, other.text).contains("null")
                    : Math.abs(one - two) <= slack + other.slack;
        }

        private static @Nullable Double finite(String text) {
            return text.matches("-?\\d.*") ? Double.valueOf(text) : null;
        }
    }

    /** Each row counts as the low 64 bits of the MD5 of its text, and the sum wraps around. */
    public Digest digest(SegmentView view, List<Column> columns) throws IOException {
        view.define(engine);
        return digest("md5_number_lower(" + text(columns) + ")", Sql.INPUT);
    }

    /** As {@link #digest}, with equal rows counted once. It sorts, because DuckDB's DISTINCT does not spill all. */
    public Digest distinctDigest(SegmentView view, List<Column> columns) throws IOException {
        view.define(engine);
        String firsts = """
                (SELECT digest FROM (SELECT md5_number_lower(%s) AS digest FROM %s)
                 QUALIFY digest IS DISTINCT FROM lag(digest) OVER (ORDER BY digest))""".formatted(text(columns), Sql.INPUT);
        return digest("digest", firsts);
    }

    private Digest digest(String each, String rows) throws IOException {
        List<String> found = row("count(*), coalesce(sum(%s), 0)::VARCHAR".formatted(each), rows);
        return new Digest(Long.parseLong(found.get(0)), new BigInteger(found.get(1)).longValue());
    }

    public Total total(SegmentView view, Column column, Kept.Measure measure) throws IOException {
        view.define(engine);
        String value = Sql.quote(column.name());
        boolean floating = isFloating(column);
        if (measure != Kept.Measure.SUM) {
            String extreme = measure + "(" + value + ")";
            String total = floating
                    ? "CASE WHEN isnan(max(%s)) THEN 'nan' ELSE (%s + 0.0)::VARCHAR END".formatted(value, extreme)
                    : extreme + "::VARCHAR";
            return new Total(row(total).get(0), 0);
        }
        if (!floating) {
            // In units of the last digit, since the total of all rows need not fit where each group's does.
            String units = column.scale() == 0 && column.type() != DataType.BIG_DECIMAL
                    ? value
                    : "replace(%s::VARCHAR, '.', '')::HUGEINT::BIGNUM".formatted(value);
            String sum = row("sum(" + units + ")::VARCHAR").get(0);
            return new Total(
                    sum.equals("null") ? sum : new BigDecimal(new BigInteger(sum), column.scale()).toPlainString(), 0);
        }
        List<String> found =
                row("sum(%1$s::DOUBLE)::VARCHAR, coalesce(sum(abs(%1$s::DOUBLE) * %2$s) FILTER (isfinite(%1$s)), 0)"
                        .formatted(value, column.type() == DataType.FLOAT ? "1e-7" : "1e-9"));
        return new Total(found.get(0), Math.max(Double.MIN_VALUE, Double.parseDouble(found.get(1))));
    }

    /** Notes the rows' keys, for {@link #repeatedKeys}. They spill to disk. */
    public void noteKeys(SegmentView view, List<Column> key) throws IOException {
        view.define(engine);
        engine.execute("CREATE TABLE IF NOT EXISTS noted(digest UHUGEINT)");
        engine.execute("INSERT INTO noted SELECT md5_number(%s) FROM %s".formatted(text(key), Sql.INPUT));
    }

    /** How many of the noted rows have the key of an earlier one. It forgets them all. */
    public long repeatedKeys() throws IOException {
        engine.execute("CREATE TABLE IF NOT EXISTS noted(digest UHUGEINT)");
        String repeated = Conditions.first(
                engine,
                "SELECT count(*) FROM (SELECT digest = lag(digest) OVER (ORDER BY digest) AS same FROM noted) WHERE same");
        engine.execute("DROP TABLE noted");
        return Long.parseLong(repeated);
    }

    /** A NaN's sign means nothing, and need not survive a copy. */
    private static String text(List<Column> columns) {
        return columns.stream()
                .map(column -> (isFloating(column) ? "replace(%s::VARCHAR, '-nan', 'nan')" : "%s")
                        .formatted(Sql.quote(column.name())))
                .collect(Collectors.joining(", ", "row(", ")::VARCHAR"));
    }

    private static boolean isFloating(Column column) {
        return column.type() == DataType.FLOAT || column.type() == DataType.DOUBLE;
    }

    private List<String> row(String aggregates) throws IOException {
        return row(aggregates, Sql.INPUT);
    }

    private List<String> row(String aggregates, String from) throws IOException {
        try (ResultRows rows = engine.select("SELECT " + aggregates + " FROM " + from)) {
            return Arrays.stream(requireNonNull(rows.next()))
                    .map(String::valueOf)
                    .toList();
        }
    }
}
