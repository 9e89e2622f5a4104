package io.winnow.minion;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cluster.OwnedFolder;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.helix.Membership;
import io.winnow.cluster.helix.Minions;
import io.winnow.cluster.helix.Routing;
import io.winnow.cluster.http.HealthResource;
import io.winnow.cluster.http.HttpService;
import io.winnow.cluster.http.ReadRate;
import io.winnow.cluster.metrics.MetricsResource;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.cluster.zk.Coordination;
import io.winnow.minion.metrics.MinionMetrics;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.apache.helix.HelixManager;
import org.apache.helix.task.TaskFactory;
import org.apache.helix.task.TaskStateModelFactory;

/** A running minion. */
public final class Minion implements AutoCloseable {
    private final String instanceId;
    private final URI url;
    private final Parts parts;

    private Minion(String instanceId, URI url, Parts parts) {
        this.instanceId = instanceId;
        this.url = url;
        this.parts = parts;
    }

    public static Minion start(MinionSettings settings, Plugins plugins, Clock clock) throws IOException {
        return Parts.start(parts -> {
            Path scratch = parts.add(OwnedFolder.claim(settings.dataDir(), MinionSettings.DATA_DIR.key()))
                    .emptied("scratch");
            HttpService http = parts.add(HttpService.bind(settings.host(), settings.port()));
            String instanceId = requireNonNullElse(settings.instanceId(), Membership.instanceId("Minion", http.url()));
            Coordination coordination = parts.add(Coordination.connect(settings.cluster()));
            // It closes after the minion has left Helix, so that no new attempt is sent here meanwhile.
            RunningAttempts attempts = parts.add(new RunningAttempts());
            Membership membership = parts.add(Membership.ofParticipant(
                    settings.cluster(),
                    instanceId,
                    http.url(),
                    HelixNames.MINION_TAG,
                    config -> Minions.advertise(config, settings.slots(), plugins.types())));
            HelixManager helix = membership.manager();
            MinionMetrics metrics = new MinionMetrics(plugins.types(), clock);
            Diaries diaries = new Diaries(clock);
            http.serve(
                    HealthResource.ofParticipant(helix),
                    new ProgressResource(diaries),
                    new MetricsResource(metrics::report));
            Workshop workshop = new Workshop(
                    instanceId,
                    plugins,
                    new ControllerClient(coordination::currentTerm),
                    new ServerClient(new Routing(helix), settings.serverTimeout()),
                    new ReadRate(settings.readBytesPerSecond(), System::nanoTime),
                    diaries,
                    scratch,
                    settings.queryMemoryBytes(),
                    metrics,
                    clock);
            TaskFactory factory = context -> attempts.tracked(new HelixAttempt(context.getTaskConfig(), workshop));
            TaskStateModelFactory tasks = new TaskStateModelFactory(helix, Map.of(HelixNames.TASK_COMMAND, factory));
            parts.onClose(tasks::shutdown);
            helix.getStateMachineEngine().registerStateModelFactory("Task", tasks);
            membership.connect();
            return new Minion(instanceId, http.url(), parts);
        });
    }

    public String instanceId() {
        return instanceId;
    }

    public URI url() {
        return url;
    }

    @Override
    public void close() {
        parts.close();
    }
}
