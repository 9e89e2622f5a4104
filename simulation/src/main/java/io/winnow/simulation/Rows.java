package io.winnow.simulation;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowPurger;
import io.winnow.table.json.Json;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that writers send: few keys, many ties, and some that come late. */
final class Rows {
    static final RowPurger PURGER = new RowPurger() {
        @Override
        public String name() {
            return "doomed";
        }

        @Override
        public Predicate<Row> forTable(TableInfo table) {
            return row -> isDoomed(String.valueOf(row.get("key")));
        }
    };

    private static final int KEYS = 8;

    private final Dice dice;
    private final Scenario scenario;
    private long serial;
    private long seq;

    /** @param serial tells the row from all others; null, as is {@code seq}, where rows are rolled up */
    record Event(
            String key,
            @Nullable Long seq,
            @Nullable Long serial,
            @Nullable String note,
            boolean deleted,
            long amount,
            Instant at) {}

    Rows(Dice dice, Scenario scenario) {
        this.dice = dice;
        this.scenario = scenario;
    }

    /** A purge may remove the rows of such a key at any moment. */
    static boolean isDoomed(String key) {
        return key.startsWith("x");
    }

    List<Event> batch() {
        return Stream.generate(this::next).limit(dice.between(1, 6)).toList();
    }

    private Event next() {
        boolean doomed = scenario.has(Scenario.PURGE) && dice.chance(0.25);
        String key = (doomed ? "x" : "k") + dice.between(1, KEYS);
        long amount = dice.between(1, 1_000_000);
        Instant at = World.START.minus(Duration.ofHours(dice.between(49, 96)));
        if (scenario.kind() == TableKind.ROLLED_UP) {
            return new Event(key, null, null, null, false, amount, at);
        }
        seq += dice.chance(0.3) ? 1 : 0;
        return new Event(
                key,
                seq - (dice.chance(0.25) ? dice.between(1, 5) : 0),
                ++serial,
                dice.chance(0.5) ? null : "note " + serial,
                scenario.kind().hasKeys() && dice.chance(0.2),
                amount,
                at);
    }

    static byte[] asJsonLines(List<Event> rows) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (Event row : rows) {
            lines.writeBytes(Json.bytes(row));
            lines.write('\n');
        }
        return lines.toByteArray();
    }
}
