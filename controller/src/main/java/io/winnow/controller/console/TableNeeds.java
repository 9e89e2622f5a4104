package io.winnow.controller.console;

import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.integrity.DamageView;
import io.winnow.controller.stream.Streams;
import io.winnow.controller.task.Explainer;
import io.winnow.table.config.FileSources;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Quarantine;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Ranks the tables. A need takes a plan of each task type, so one request renews only as many as it has time for. */
public final class TableNeeds {
    private static final Duration TIME_TO_SPEND = Duration.ofSeconds(1);

    /** Time alone changes a plan too, as do minions and cluster configs. */
    private static final Duration LIFE = Duration.ofSeconds(5);

    /** Its plan lists a folder or a bucket. */
    private static final Duration LIFE_WITH_FILES = Duration.ofMinutes(1);

    private final Explainer explainer;
    private final TableHistory history;
    private final Streams streams;
    private final Clock clock;
    private final Map<TableRef, Found> found = new ConcurrentHashMap<>();

    private record Found(Instant at, long version, List<Explainer.TypeStatus> types, List<Sample> history) {
        Instant staleAt() {
            return at.plus(
                    types.stream().anyMatch(type -> type.taskType().equals(FileSources.TASK_TYPE))
                            ? LIFE_WITH_FILES
                            : LIFE);
        }
    }

    private record Table(LogState state, TableState table) {
        TableRef ref() {
            return TableRef.of(table);
        }
    }

    public TableNeeds(Explainer explainer, TableHistory history, Streams streams, Clock clock) {
        this.explainer = explainer;
        this.history = history;
        this.streams = streams;
        this.clock = clock;
    }

    List<TableNeed> ranked(List<LogState> states, ClusterControls controls) {
        List<Table> tables = states.stream()
                .flatMap(state -> state.tables().values().stream().map(table -> new Table(state, table)))
                .toList();
        found.keySet().retainAll(tables.stream().map(Table::ref).collect(Collectors.toSet()));
        Map<TableRef, Found> before = Map.copyOf(found);
        Instant deadline = clock.instant().plus(TIME_TO_SPEND);
        for (Table table : tables.stream()
                .sorted(Comparator.comparing(each -> Optional.ofNullable(before.get(each.ref()))
                        .map(Found::at)
                        .orElse(Instant.MIN)))
                .toList()) {
            if (clock.instant().isBefore(deadline)) {
                renew(table, controls);
            }
        }
        return tables.stream()
                .map(this::describe)
                .sorted(TableNeed.GREATEST_FIRST)
                .toList();
    }

    TableNeed of(LogState state, TableState table, ClusterControls controls) {
        Table one = new Table(state, table);
        renew(one, controls);
        return describe(one);
    }

    private void renew(Table table, ClusterControls controls) {
        Found known = found.get(table.ref());
        Instant now = clock.instant();
        if (known == null
                || known.version() != table.state().version()
                || known.staleAt().isBefore(now)) {
            found.put(
                    table.ref(),
                    new Found(
                            now,
                            table.state().version(),
                            explainer
                                    .status(table.state(), table.table(), controls)
                                    .latestStatus(),
                            history.sample(table.state(), table.table())));
        }
    }

    private TableNeed describe(Table table) {
        Found known = found.get(table.ref());
        return TableNeed.of(
                table.table(),
                problems(table.state(), table.table()),
                known == null ? null : known.types(),
                known == null ? List.of() : known.history());
    }

    private List<String> problems(LogState state, TableState table) {
        List<String> problems = new ArrayList<>();
        DamageView.of(List.of(table)).damagedSegments().forEach(damaged -> problems.add(damaged.message()));
        problems.addAll(streams.knownProblems(state, table));
        table.upkeep().controls().forEach((taskType, control) -> {
            long dead = control.quarantined().values().stream()
                    .filter(Quarantine::isDeadLetter)
                    .count();
            if (dead > 0) {
                problems.add("%s has given up on %d %s. Remove the cause, and replay the dead letters."
                        .formatted(taskType, dead, dead == 1 ? "input" : "inputs"));
            }
        });
        return problems;
    }
}
