package io.winnow.controller.task;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Firings that have come due and have not yet had a run that could see the whole table. */
final class OwedRuns {
    private final Map<GeneratorRuns.Key, Debt> waiting = new HashMap<>();
    private final Map<GeneratorRuns.Key, Instant> running = new HashMap<>();

    private record Debt(Instant since, Instant notBefore) {}

    /** A firing on top of one that is still owed collapses into it, and ends its pause. */
    synchronized void add(GeneratorRuns.Key key, Instant due) {
        waiting.merge(key, new Debt(due, due), (older, newer) -> new Debt(older.since(), due));
    }

    /** If true, {@link #settle} or {@link #postpone} must follow. */
    synchronized boolean take(GeneratorRuns.Key key, Instant now) {
        Debt debt = waiting.get(key);
        if (debt == null || debt.notBefore().isAfter(now)) {
            return false;
        }
        waiting.remove(key);
        running.put(key, debt.since());
        return true;
    }

    synchronized void settle(GeneratorRuns.Key key) {
        running.remove(key);
    }

    synchronized void postpone(GeneratorRuns.Key key, Instant until) {
        Instant since = requireNonNull(running.remove(key));
        waiting.merge(key, new Debt(since, until), (newer, older) -> new Debt(since, newer.notBefore()));
    }

    synchronized void forget(Predicate<GeneratorRuns.Key> gone) {
        waiting.keySet().removeIf(gone);
    }

    /** The time up to which every firing has had its run, given the latest that has come due. */
    synchronized Instant settledThrough(Instant latestFiring) {
        return Stream.concat(waiting.values().stream().map(Debt::since), running.values().stream())
                .map(since -> since.minusMillis(1))
                .reduce(latestFiring, (one, other) -> one.isBefore(other) ? one : other);
    }
}
