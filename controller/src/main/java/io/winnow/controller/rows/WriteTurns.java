package io.winnow.controller.rows;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.TableRef;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Lets appends that read before they write take turns in each partition, in order of arrival. Otherwise all but one would
 * be refused, and a large one might never get through. Safety rests on the commit's check, not on this.
 */
final class WriteTurns {
    private final Duration patience;
    private final int maxWaiting;
    private final Deque<Turn> queue = new ArrayDeque<>();
    private int waiting;

    /** @param maxWaiting how many turns may wait at once, over all tables */
    WriteTurns(Duration patience, int maxWaiting) {
        this.patience = patience;
        this.maxWaiting = maxWaiting;
    }

    final class Turn implements AutoCloseable {
        private final TableRef table;
        private final Set<Integer> partitions;

        private Turn(TableRef table, Set<Integer> partitions) {
            this.table = table;
            this.partitions = partitions;
        }

        @Override
        public void close() {
            leave(this);
        }
    }

    /** Waits until no earlier turn has any of the partitions. */
    synchronized Turn take(TableRef table, Set<Integer> partitions) {
        Turn turn = new Turn(table, partitions);
        queue.add(turn);
        long deadline = System.nanoTime() + patience.toNanos();
        boolean hasRoom = waiting < maxWaiting;
        waiting++;
        try {
            while (hasRoom && mustWait(turn) && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            waiting--;
        }
        if (mustWait(turn)) {
            leave(turn);
            throw new WinnowException(
                    ErrorCode.NOT_READY,
                    "Earlier appends to the same partitions of " + table.name()
                            + " are still being resolved. Nothing was committed. Try again, with fewer and larger requests.");
        }
        return turn;
    }

    private boolean mustWait(Turn turn) {
        return queue.stream()
                .takeWhile(earlier -> earlier != turn)
                .anyMatch(earlier ->
                        earlier.table.equals(turn.table) && !Collections.disjoint(earlier.partitions, turn.partitions));
    }

    private synchronized void leave(Turn turn) {
        queue.remove(turn);
        notifyAll();
    }
}
