package io.winnow.minion;

import io.winnow.cluster.Patience;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.http.ReadRate;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.minion.metrics.MinionMetrics;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/** What every attempt on one minion works with. */
record Workshop(
        String instanceId,
        Plugins plugins,
        ControllerClient controller,
        ServerClient servers,
        ReadRate readRate,
        Diaries diaries,
        Path scratch,
        int cores,
        long queryMemory,
        MinionMetrics metrics,
        Clock clock) {
    /** Long enough for a controller or a server to be replaced, so that their absence does not use up attempts. */
    static final Patience PATIENCE = new Patience(Duration.ofMinutes(1));

    /** An even share among the attempts that run now, and at least one. */
    int coresPerAttempt() {
        return Math.max(1, cores / Math.max(1, metrics.runningAttempts()));
    }
}
