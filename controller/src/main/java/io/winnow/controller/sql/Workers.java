package io.winnow.controller.sql;

import io.winnow.cluster.Loop;
import io.winnow.cluster.Scratch;
import io.winnow.query.sql.SqlError;
import io.winnow.query.sql.SqlException;
import io.winnow.query.sql.WorkerProcess;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lends out the processes that run queries. One starts when it is first needed, and ends when it has long been idle. */
final class Workers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);
    private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(5);
    private static final Duration IDLE_LIFE = Duration.ofMinutes(5);

    private final QuerySettings settings;
    private final Path scratch;
    private final Semaphore turns;
    private final Set<Started> all = ConcurrentHashMap.newKeySet();
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, Loop.threads("query timer"));

    private record Started(WorkerProcess process, Scratch folder) {}

    /** Its alarm ends it, and whoever cancels that in time has it. */
    private record Idle(Started worker, Alarm alarm) {}

    Workers(QuerySettings settings, Path scratch) {
        this.settings = settings;
        this.scratch = scratch;
        this.turns = new Semaphore(settings.concurrent(), true);
        timer.setRemoveOnCancelPolicy(true);
    }

    Lease lease() throws IOException {
        if (!takeTurn()) {
            throw new WinnowException(
                    ErrorCode.OVERLOADED,
                    "Too many queries are running. Try again, or raise " + QuerySettings.CONCURRENT.key() + ".");
        }
        try {
            return new Lease(take());
        } catch (IOException | RuntimeException e) {
            turns.release();
            throw e;
        }
    }

    private boolean takeTurn() throws InterruptedIOException {
        try {
            return turns.getQueueLength() < 2 * settings.concurrent()
                    && turns.tryAcquire(WAIT_FOR_TURN.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private Started take() throws IOException {
        for (Idle next = idle.pollFirst(); next != null; next = idle.pollFirst()) {
            if (next.alarm().cancel() && next.worker().process().isAlive()) {
                return next.worker();
            }
            discard(next.worker());
        }
        Scratch folder = Scratch.under(scratch);
        try {
            Started started = new Started(WorkerProcess.start(settings.limits(), folder.path()), folder);
            all.add(started);
            return started;
        } catch (IOException e) {
            folder.close();
            throw e;
        }
    }

    private void discard(Started worker) {
        worker.process().close();
        try {
            if (all.remove(worker)) {
                worker.folder().close();
            }
        } catch (IOException e) {
            LOG.warn("Cannot delete {}: {}", worker.folder().path(), e.toString());
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
        all.forEach(this::discard);
    }

    private final class Alarm {
        private final AtomicBoolean settled = new AtomicBoolean();
        private final Future<?> ringing;

        Alarm(long nanos, Runnable action) {
            ringing = timer.schedule(
                    () -> {
                        if (settled.compareAndSet(false, true)) {
                            action.run();
                        }
                    },
                    nanos,
                    TimeUnit.NANOSECONDS);
        }

        /** False if it has rung. */
        boolean cancel() {
            ringing.cancel(false);
            return settled.compareAndSet(false, true);
        }
    }

    /** One query's use of a process, which is ended if the query's time runs out. */
    final class Lease implements AutoCloseable {
        private final Started worker;
        private long began = System.nanoTime();
        private Duration limit = settings.timeout();
        private Alarm alarm;

        private Lease(Started worker) {
            this.worker = worker;
            this.alarm = new Alarm(limit.toNanos(), worker.process()::close);
        }

        WorkerProcess process() {
            return worker.process();
        }

        /** The shorter time counts from now: a process that had to start within it might never get to. */
        void shortenTo(Duration asked) {
            if (asked.compareTo(limit) < 0 && alarm.cancel()) {
                limit = asked;
                began = System.nanoTime();
                alarm = new Alarm(limit.toNanos(), worker.process()::close);
            }
        }

        Duration elapsed() {
            return Duration.ofNanos(System.nanoTime() - began);
        }

        void checkTime() {
            if (elapsed().compareTo(limit) >= 0) {
                throw new SqlException(
                        SqlError.TIMEOUT,
                        "The query was stopped after %d ms. Narrow it, or raise %s."
                                .formatted(
                                        limit.toMillis(),
                                        limit.equals(settings.timeout()) ? QuerySettings.TIMEOUT.key() : "timeoutMs"));
            }
        }

        @Override
        public void close() {
            try {
                if (alarm.cancel() && worker.process().isAlive()) {
                    idle.addFirst(new Idle(worker, new Alarm(IDLE_LIFE.toNanos(), () -> discard(worker))));
                } else {
                    discard(worker);
                }
            } finally {
                turns.release();
            }
        }
    }
}
