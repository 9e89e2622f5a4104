package io.winnow.cluster.http;

import static java.util.Objects.requireNonNullElse;

import io.winnow.table.error.WinnowException;
import java.net.URI;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells one slow call that its controller has been replaced. A paused process or a dead machine closes no connection,
 * and a timeout would have to outlast the longest transfer. For one thread.
 */
public final class TakeoverWatch implements BooleanSupplier {
    /** How long a call may be silent before it asks. Quick calls thus cost ZooKeeper nothing. */
    static final Duration PAUSE = Duration.ofMillis(500);

    static final String REPLACED = "another controller has taken over";

    private final Supplier<Leader> leader;
    private final URI called;
    private @Nullable Leader firstSeen;

    public TakeoverWatch(Supplier<Leader> leader, URI called) {
        this.leader = leader;
        this.called = called;
    }

    @Override
    public boolean getAsBoolean() {
        try {
            Leader now = leader.get();
            firstSeen = requireNonNullElse(firstSeen, now);
            return !now.equals(firstSeen) || !now.url().getAuthority().equals(called.getAuthority());
        } catch (WinnowException noKnownLeader) {
            return false;
        }
    }
}
