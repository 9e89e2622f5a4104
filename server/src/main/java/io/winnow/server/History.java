package io.winnow.server;

import io.winnow.server.fold.Validity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A partition's last few results, so that a read gets the version that it pinned a moment ago.
 *
 * @param results oldest first, with no step missing between them
 * @param folded the version up to which the newest result holds
 * @param durable the newest snapshot known to be in the deep store
 */
record History(List<Validity> results, long folded, long durable) {
    private static final int MAX_RESULTS = 32;

    static History startingAt(Validity result, long durable) {
        return new History(List.of(result), result.since(), durable);
    }

    Validity latest() {
        return results.get(results.size() - 1);
    }

    /** A result from a snapshot is that snapshot, so it passes too. */
    boolean isLatestDurable() {
        return latest().since() <= durable;
    }

    /** Empty if the version is older than all results. */
    Optional<Validity> at(long version) {
        return results.stream().filter(result -> result.since() <= version).reduce((older, newer) -> newer);
    }

    History then(Validity result) {
        List<Validity> next = new ArrayList<>(results.subList(results.size() < MAX_RESULTS ? 0 : 1, results.size()));
        next.add(result);
        return new History(next, result.since(), durable);
    }

    History through(long version, long snapshotVersion) {
        return new History(results, version, Math.max(durable, snapshotVersion));
    }

    /** Frees the bitmaps of older results. */
    History settled() {
        return new History(List.of(latest()), folded, durable);
    }
}
