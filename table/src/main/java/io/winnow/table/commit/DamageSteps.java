package io.winnow.table.commit;

import io.winnow.spi.data.TableType;
import io.winnow.table.state.Damage;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the log records about a segment whose file is bad. */
public record DamageSteps(TableRef table, Segment segment) {
    public Decision found() {
        return mark(true);
    }

    public Decision healed() {
        return mark(false);
    }

    private Decision mark(boolean damaged) {
        return (state, now) -> state.find(table)
                .filter(current -> current.upkeep().damage().segments().containsKey(segment.id()) != damaged)
                .filter(current -> !damaged || current.needs(segment))
                .<List<Change>>map(current ->
                        List.of(new Change.AnnotateDamage(table.name().type(), segment.id(), damaged)))
                .orElse(List.of());
    }

    /** @param validRows null if no server could tell */
    public Decision abandon(@Nullable Long validRows) {
        return (state, now) -> {
            TableState current = Checks.sameTable(state, table);
            if (!current.needs(segment) || !current.upkeep().damage().segments().containsKey(segment.id())) {
                throw Checks.refused("Segment " + segment.name() + " was repaired or dropped meanwhile");
            }
            TableType type = table.name().type();
            Change abandon = new Change.Abandon(
                    type,
                    segment.id(),
                    new Damage.Loss(
                            segment.name(), segment.partition(), segment.rows(), validRows, segment.timeRange(), now));
            return current.has(segment.name(), segment.version())
                    ? List.of(new Change.Drop(type, List.of(segment.name()), "abandoned", null), abandon)
                    : List.of(abandon);
        };
    }
}
