package io.winnow.controller.integrity;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.winnow.table.state.Damage;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.util.List;

/** A table's damage, as its status shows it. */
public record DamageView(
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Damaged> damagedSegments,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Damage.Loss> abandonedSegments) {
    public record Damaged(String segment, int partition, long rows, Instant foundAt, String message) {}

    public static DamageView of(List<TableState> tables) {
        return new DamageView(
                tables.stream()
                        .flatMap(table -> table.damaged().stream().map(segment -> describe(table, segment)))
                        .toList(),
                tables.stream()
                        .flatMap(table -> table.upkeep().damage().losses().stream())
                        .toList());
    }

    private static Damaged describe(TableState table, Segment segment) {
        return new Damaged(
                segment.name(),
                segment.partition(),
                segment.rows(),
                requireNonNull(table.upkeep().damage().segments().get(segment.id())),
                Repairs.nextStep(table.name(), segment));
    }
}
