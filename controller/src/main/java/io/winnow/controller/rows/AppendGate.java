package io.winnow.controller.rows;

import io.winnow.cluster.Loop;
import io.winnow.table.log.TableLog;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** Lets a rescale hold back the commits of appends for a moment. Safety rests on the commit checks, not on this. */
public final class AppendGate {
    private final Map<String, ReadWriteLock> byLog = new ConcurrentHashMap<>();

    <T> T pass(TableLog log, Supplier<T> commit) {
        Lock lock = of(log).readLock();
        lock.lock();
        try {
            return commit.get();
        } finally {
            lock.unlock();
        }
    }

    void whileClosed(TableLog log, Loop.Job job) throws IOException {
        Lock lock = of(log).writeLock();
        lock.lock();
        try {
            job.run();
        } finally {
            lock.unlock();
        }
    }

    private ReadWriteLock of(TableLog log) {
        return byLog.computeIfAbsent(log.name(), absent -> new ReentrantReadWriteLock());
    }
}
