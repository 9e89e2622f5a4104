package io.winnow.simulation;

import static java.util.Objects.requireNonNull;

import io.winnow.table.ambient.Ambient;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Time, chance and faults. With one thread, a process is paused by running others from within its own call, so any step
 * of theirs can fall between any two of its reads and writes.
 */
final class World implements Ambient.Source {
    static final Instant START = Instant.parse("2026-03-10T00:00:00Z");

    private static final int DEEPEST_PAUSE = 2;
    private static final int EVENTS_SHOWN = 40;
    /** Retries come seldom, or a history would consist of little else. */
    private static final Duration SHORTEST_SLEEP = Duration.ofSeconds(8);

    @FunctionalInterface
    interface Work<T> {
        T run() throws IOException;
    }

    final Dice dice;
    final Map<String, Long> counts = new TreeMap<>();

    /** The chance of each kind of fault at each point. */
    double faultRate;
    /** One step of whatever is not paused. */
    Runnable meanwhile = () -> {};

    private final SplittableRandom ids;
    private final Consumer<String> listener;
    private final Deque<String> events = new ArrayDeque<>();
    private final Deque<Actor> running = new ArrayDeque<>();
    private Instant now = START;
    private long nanos;
    private int pauseDepth;
    private @Nullable Violation violation;

    World(long seed, Consumer<String> listener) {
        SplittableRandom random = new SplittableRandom(seed);
        this.ids = random.split();
        this.dice = new Dice(random);
        this.listener = listener;
    }

    <T> T as(Actor actor, Work<T> work) throws IOException {
        running.push(actor);
        try {
            return work.run();
        } finally {
            running.pop();
        }
    }

    /**
     * A moment just before or after a call that leaves the process. Here it may crash, be paused, or see the call fail.
     *
     * @param exclusive whether the caller may hold the committer's lock, so that only its whole process can be paused
     */
    void point(Actor actor, String what, boolean exclusive) throws IOException {
        if (!actor.dead && faultRate > 0) {
            if (dice.chance(faultRate)) {
                fault("crash", actor.name + " " + what);
                actor.dead = true;
            } else if (dice.chance(faultRate)) {
                fault("failed or unanswered call", actor.name + " " + what);
                throw new IOException("a simulated fault");
            } else if (pauseDepth < DEEPEST_PAUSE && dice.chance((exclusive ? 1 : 3) * faultRate)) {
                pause(actor, what, exclusive || dice.chance(0.2));
            }
        }
        if (actor.dead) {
            throw new IOException(actor.name + " is dead");
        }
    }

    private void pause(Actor actor, String what, boolean whole) {
        List<Actor> held = running.stream()
                .filter(each -> !each.serves || (whole && each == actor))
                .distinct()
                .toList();
        fault(held.contains(actor) ? "paused process" : "slow thread", actor.name + " " + what);
        held.forEach(each -> each.pauses++);
        pauseDepth++;
        try {
            for (int steps = dice.between(1, 12); steps > 0 && violation == null; steps--) {
                meanwhile.run();
            }
        } catch (RuntimeException e) {
            violate("The simulation failed: " + e, e);
        } finally {
            pauseDepth--;
            held.forEach(each -> each.pauses--);
        }
        note(actor.name + " goes on");
    }

    /** It is kept and not thrown, since the product's code lies between here and the top, and may catch anything. */
    void violate(String message, @Nullable Throwable cause) {
        if (violation == null) {
            note("VIOLATION " + message);
            violation = new Violation(message, cause);
            faultRate = 0;
        }
    }

    void require(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            violate(otherwise.get(), null);
        }
    }

    void throwIfViolated() {
        if (violation != null) {
            throw violation;
        }
    }

    void fault(String kind, String detail) {
        count(kind);
        note(kind + ": " + detail);
    }

    void count(String what) {
        counts.merge(what, 1L, Long::sum);
    }

    void note(String event) {
        if (violation == null) {
            String indented = "  ".repeat(pauseDepth) + event;
            listener.accept(indented);
            events.add(indented);
            if (events.size() > EVENTS_SHOWN) {
                events.remove();
            }
        }
    }

    String lastEvents() {
        return String.join("\n", events);
    }

    void advance(Duration time) {
        now = now.plus(time);
        nanos += time.toNanos();
    }

    Clock clock(Duration skew) {
        InstantSource source = () -> now.plus(skew);
        return source.withZone(ZoneOffset.UTC);
    }

    @Override
    public long nanoTime() {
        return nanos;
    }

    @Override
    public void sleep(Duration time) {
        Actor sleeper = requireNonNull(running.peek());
        if (sleeper.dead) {
            nanos += Duration.ofHours(1).toNanos();
            return;
        }
        advance(time.compareTo(SHORTEST_SLEEP) < 0 ? SHORTEST_SLEEP : time);
        if (faultRate > 0 && pauseDepth < DEEPEST_PAUSE && dice.chance(0.1)) {
            pause(sleeper, "waits", false);
        }
    }

    @Override
    public UUID newId() {
        return new UUID(ids.nextLong(), ids.nextLong());
    }
}
