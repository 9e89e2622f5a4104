package io.winnow.tasks.mergerollup.aggregate;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.util.Arrays;

/** The aggregates whose result has its input's form, under Pinot's names. No other could take in late rows. */
public enum AggregationType {
    SUM("sum"),
    MIN("min"),
    MAX("max"),
    FIRST("firstWithTime"),
    LAST("lastWithTime"),
    AVG("avg"),
    THETA("distinctCountThetaSketch", "distinctCountRawThetaSketch"),
    KLL("percentileKLL", "percentileRawKLL");

    private final String name;
    private final String alias;

    AggregationType(String name) {
        this(name, name);
    }

    AggregationType(String name, String alias) {
        this.name = name;
        this.alias = alias;
    }

    /** In any case and, as in Pinot, with any underscores. */
    public static AggregationType parse(String text) {
        String plain = text.replace("_", "");
        return Arrays.stream(values())
                .filter(type -> type.name.equalsIgnoreCase(plain) || type.alias.equalsIgnoreCase(plain))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("expected one of " + Arrays.toString(values())
                        + ", whose results can be combined again. For a count, sum a column of ones"));
    }

    public boolean accepts(Column metric) {
        return switch (this) {
            case SUM, MIN, MAX -> metric.type() != DataType.BYTES;
            case FIRST, LAST -> true;
            case AVG, THETA, KLL -> metric.type() == DataType.BYTES;
        };
    }

    public Aggregate of(Column metric, SketchSizes sizes) {
        return switch (this) {
            case SUM -> new Aggregate.InSql(this, value -> Arithmetic.sum(metric, value), () -> new Sum(metric));
            case MIN ->
                new Aggregate.InSql(this, value -> Arithmetic.min(metric, value), () -> new Pick(Arithmetic::least));
            case MAX -> new Aggregate.InSql(this, value -> "max(" + value + ")", () -> new Pick(Arithmetic::greatest));
            case FIRST -> new Aggregate.Folded(() -> new Pick((earlier, later) -> earlier));
            case LAST -> new Aggregate.Folded(() -> new Pick((earlier, later) -> later));
            case AVG -> new Aggregate.Folded(() -> new StateFold(AvgMerger::new));
            case THETA -> new Aggregate.Folded(() -> new StateFold(() -> new ThetaMerger(sizes)));
            case KLL -> new Aggregate.Folded(() -> new StateFold(() -> new KllMerger(sizes)));
        };
    }

    @Override
    public String toString() {
        return name;
    }
}
