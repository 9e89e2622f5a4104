package io.winnow.table.ambient;

import java.io.Closeable;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Elapsed time, waiting and unique ids, which code at any depth needs. They are the machine's, unless a simulation has
 * taken the thread over so as to replay a seed. The date is not here: it comes from an injected clock.
 */
public final class Ambient {
    private static final ThreadLocal<@Nullable Source> SIMULATED = new ThreadLocal<>();

    public interface Source {
        long nanoTime();

        void sleep(Duration time);

        UUID newId();
    }

    private Ambient() {}

    public static long nanoTime() {
        Source simulated = SIMULATED.get();
        return simulated == null ? System.nanoTime() : simulated.nanoTime();
    }

    public static void sleep(Duration time) throws InterruptedException {
        Source simulated = SIMULATED.get();
        if (simulated == null) {
            Thread.sleep(time.toMillis());
        } else {
            simulated.sleep(time);
        }
    }

    public static UUID newId() {
        Source simulated = SIMULATED.get();
        return simulated == null ? UUID.randomUUID() : simulated.newId();
    }

    /** Until the result is closed, this thread takes all three from the source. */
    public static Closeable simulate(Source source) {
        SIMULATED.set(source);
        return SIMULATED::remove;
    }
}
