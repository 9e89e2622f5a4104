package io.winnow.tasks.mergerollup.settings;

import io.winnow.spi.execute.Sql;
import java.time.Duration;
import java.time.Instant;

/**
 * Numbers time buckets from 1970. A row belongs to the bucket of its rounded time, so rounding never moves it to
 * another, even if the periods do not divide. Periods are whole seconds, in which no time of a table overflows.
 *
 * @param round zero if times are not rounded
 */
public record Buckets(Duration period, Duration round) {
    private static final Instant EARLIEST = Instant.ofEpochMilli(Long.MIN_VALUE);
    private static final Instant LATEST = Instant.ofEpochMilli(Long.MAX_VALUE);

    public long of(Instant time) {
        return Math.floorDiv(Math.floorDiv(time.getEpochSecond(), step()) * step(), width());
    }

    public Instant start(long bucket) {
        return Instant.ofEpochSecond(-Math.floorDiv(-bucket * width(), step()) * step());
    }

    /** The nearest time that has epoch milliseconds, which the edge of the first or last bucket has not. */
    public static Instant reportable(Instant time) {
        return time.isBefore(EARLIEST) ? EARLIEST : time.isAfter(LATEST) ? LATEST : time;
    }

    /** {@link #of} for a row of {@link Sql#INPUT}. */
    public String bucketSql() {
        return floorDivided(roundedSql(), width());
    }

    /** A row's rounded time in epoch seconds. */
    public String roundedSql() {
        return "(" + floorDivided(Sql.TIME, step() * 1_000) + " * " + step() + ")";
    }

    private static String floorDivided(String number, long divisor) {
        return "(%1$s // %2$s - (%1$s %% %2$s < 0)::BIGINT)".formatted(number, divisor);
    }

    private long step() {
        return Math.max(1, round.toSeconds());
    }

    private long width() {
        return Math.max(period.toSeconds(), step());
    }
}
