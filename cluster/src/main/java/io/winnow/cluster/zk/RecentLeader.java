package io.winnow.cluster.zk;

import io.winnow.cluster.http.Leader;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Spares ZooKeeper a read for every call. Any answer may be stale on arrival, so callers already cope with that. */
public final class RecentLeader implements Supplier<Leader> {
    static final Duration KEPT = Duration.ofMillis(100);

    private final Supplier<Leader> source;
    private final LongSupplier nanos;
    private volatile @Nullable Seen seen;

    private record Seen(Leader leader, long askedAt) {}

    public RecentLeader(Supplier<Leader> source, LongSupplier nanos) {
        this.source = source;
        this.nanos = nanos;
    }

    @Override
    public Leader get() {
        long now = nanos.getAsLong();
        Seen last = seen;
        if (last == null || now - last.askedAt() >= KEPT.toNanos()) {
            last = new Seen(source.get(), now);
            seen = last;
        }
        return last.leader();
    }
}
