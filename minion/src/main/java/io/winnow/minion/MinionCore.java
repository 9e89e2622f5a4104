package io.winnow.minion;

import io.winnow.cluster.Plugins;
import io.winnow.cluster.helix.Handover;
import io.winnow.cluster.http.ReadRate;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.minion.metrics.MinionMetrics;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/** A minion without Helix, a port or threads of its own, which a simulation drives. */
public final class MinionCore {
    private static final long QUERY_MEMORY = 128L << 20;

    private final Workshop workshop;

    public MinionCore(
            String instanceId,
            Plugins plugins,
            ControllerClient controller,
            ServerClient servers,
            Path scratch,
            Clock clock) {
        workshop = new Workshop(
                instanceId,
                plugins,
                controller,
                servers,
                ReadRate.UNLIMITED,
                new Diaries(clock),
                scratch,
                1,
                QUERY_MEMORY,
                new MinionMetrics(plugins.types(), clock),
                clock);
    }

    /** The dispatch's attempts. Each returns once it is over, however it went. */
    public List<Runnable> attempts(Handover handover) {
        Liaison liaison = new Liaison(handover, workshop.controller(), Minion.FOR_FAILURE_REPORT);
        return liaison.attempts().stream()
                .<Runnable>map(attempt -> new LocalAttempt(attempt, liaison, workshop)::run)
                .toList();
    }
}
