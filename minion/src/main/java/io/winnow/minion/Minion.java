package io.winnow.minion;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cluster.Loop;
import io.winnow.cluster.OwnedFolder;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Patience;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.helix.Handover;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.helix.HelixRouting;
import io.winnow.cluster.helix.Membership;
import io.winnow.cluster.helix.Minions;
import io.winnow.cluster.http.HealthResource;
import io.winnow.cluster.http.HttpService;
import io.winnow.cluster.http.HttpTransport;
import io.winnow.cluster.http.ReadRate;
import io.winnow.cluster.metrics.MetricsResource;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.cluster.zk.Coordination;
import io.winnow.cluster.zk.RecentLeader;
import io.winnow.minion.metrics.MinionMetrics;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.helix.HelixManager;
import org.apache.helix.task.TaskFactory;
import org.apache.helix.task.TaskStateModelFactory;

/** A running minion. */
public final class Minion implements AutoCloseable {
    static final Patience FOR_FAILURE_REPORT = new Patience(Duration.ofSeconds(3));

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
            HttpService http = parts.add(HttpService.bind(settings.host(), settings.port(), settings.access()));
            String instanceId = requireNonNullElse(settings.instanceId(), Membership.instanceId("Minion", http.url()));
            Coordination coordination = parts.add(
                    Coordination.connect(settings.cluster(), settings.access().zooKeeper()));
            ExecutorService threads = Executors.newCachedThreadPool(Loop.threads("attempt"));
            parts.onClose(threads::shutdown);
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
            HttpTransport transport = HttpTransport.of(settings.access().login());
            Workshop workshop = new Workshop(
                    instanceId,
                    plugins,
                    new ControllerClient(transport, new RecentLeader(coordination::currentTerm, System::nanoTime)),
                    new ServerClient(transport, new HelixRouting(helix), settings.serverTimeout()),
                    new ReadRate(settings.readBytesPerSecond(), System::nanoTime),
                    diaries,
                    scratch,
                    Runtime.getRuntime().availableProcessors(),
                    settings.queryMemoryBytes(),
                    metrics,
                    clock);
            TaskFactory factory =
                    context -> attempts.tracked(batch(Handover.of(context.getTaskConfig()), workshop, threads));
            TaskStateModelFactory tasks = new TaskStateModelFactory(helix, Map.of(Handover.COMMAND, factory));
            parts.onClose(tasks::shutdown);
            helix.getStateMachineEngine().registerStateModelFactory("Task", tasks);
            membership.connect();
            return new Minion(instanceId, http.url(), parts);
        });
    }

    private static Batch batch(Handover handover, Workshop workshop, ExecutorService threads) {
        Liaison liaison = new Liaison(handover, workshop.controller(), FOR_FAILURE_REPORT);
        List<LocalAttempt> attempts = liaison.attempts().stream()
                .map(attempt -> new LocalAttempt(attempt, liaison, workshop))
                .toList();
        return new Batch(attempts, liaison::report, threads);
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
