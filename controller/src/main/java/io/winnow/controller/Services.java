package io.winnow.controller;

import io.winnow.cluster.Loop;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.helix.HelixRouting;
import io.winnow.cluster.helix.Membership;
import io.winnow.cluster.helix.Minions;
import io.winnow.cluster.http.HttpTransport;
import io.winnow.cluster.http.Transport;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.cluster.zk.Coordination;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Definitions;
import io.winnow.controller.catalog.HelixResources;
import io.winnow.controller.catalog.Housekeeping;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.console.TableHistory;
import io.winnow.controller.files.FileTasks;
import io.winnow.controller.files.InputFiles;
import io.winnow.controller.files.InputRoots;
import io.winnow.controller.iceberg.Publishing;
import io.winnow.controller.integrity.Repairs;
import io.winnow.controller.metrics.ControllerMetrics;
import io.winnow.controller.rows.AppendGate;
import io.winnow.controller.rows.BatchCommitter;
import io.winnow.controller.rows.Reads;
import io.winnow.controller.rows.Rescaler;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.controller.sql.Queries;
import io.winnow.controller.stream.StreamResources;
import io.winnow.controller.stream.Streams;
import io.winnow.controller.task.Attempts;
import io.winnow.controller.task.Dispatcher;
import io.winnow.controller.task.Gathering;
import io.winnow.controller.task.Launcher;
import io.winnow.controller.task.Planner;
import io.winnow.controller.task.Scheduler;
import io.winnow.controller.task.SegmentStatistics;
import io.winnow.controller.task.TaskConfigCheck;
import io.winnow.controller.task.Triggers;
import io.winnow.controller.task.Workflows;
import io.winnow.s3.S3Objects;
import io.winnow.table.store.DeepStore;
import io.winnow.table.sweep.SweepPlanner;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.helix.HelixManager;

/** The controller's working parts, wired together, with their background loops running. */
record Services(
        ControllerSettings settings,
        HelixManager helix,
        Transport transport,
        Leadership leadership,
        Plugins plugins,
        DeepStore store,
        Clock clock,
        ServerClient servers,
        Repairs repairs,
        Definitions definitions,
        ControllerMetrics metrics,
        Planner planner,
        Launcher launcher,
        Triggers triggers,
        Dispatcher dispatcher,
        Attempts attempts,
        AppendGate appendGate,
        BatchCommitter committer,
        Streams streams,
        Queries queries,
        TableHistory history,
        Housekeeping housekeeping) {
    private static final Duration QUICK = Duration.ofMillis(200);
    private static final Duration UNHURRIED = Duration.ofSeconds(5);
    private static final Duration ONLY_WHEN_WOKEN = Duration.ofDays(36_500);

    static Services start(
            Parts parts,
            ControllerSettings settings,
            URI url,
            Plugins plugins,
            DeepStore store,
            Path scratch,
            Clock clock)
            throws IOException {
        HttpTransport transport = HttpTransport.of(settings.access().login());
        Coordination coordination = parts.add(
                Coordination.connect(settings.cluster(), settings.access().zooKeeper()));
        Optional.ofNullable(settings.access().zooKeeper()).ifPresent(coordination::restrictTo);
        HelixManager helix = parts.add(
                        Membership.ofController(settings.cluster(), Membership.instanceId("Controller", url)))
                .manager();
        Leadership leadership = new Leadership(helix, coordination, url, transport, store, clock);
        parts.add(Loop.start("Following the election", QUICK, leadership::follow));
        Duties duties = new Duties(parts, leadership);

        Consumer<Catalog> assignTables = new HelixResources(helix)::reconcile;
        Loop resources = duties.add(
                "Assigning partitions", UNHURRIED, assignTables.andThen(new StreamResources(helix)::reconcile));
        Streams streams = new Streams(resources::wake, clock);
        duties.add("Tidying streams", UNHURRIED, streams::tidy);

        Dispatcher dispatcher = new Dispatcher(() -> Minions.live(helix), new Workflows(helix), clock);
        Gathering gathering = new Gathering(System::nanoTime);
        Loop dispatching = duties.add("Dispatching subtasks", QUICK, catalog -> {
            gathering.await();
            dispatcher.reconcile(catalog);
        });
        Workflows workflows = new Workflows(helix);
        duties.add("Tidying Helix", UNHURRIED, catalog -> workflows.removeLeftovers());
        ServerClient servers = new ServerClient(transport, new HelixRouting(helix), settings.serverTimeout());
        Repairs repairs = new Repairs(store, servers, scratch);
        Reads reads = new Reads(servers, repairs);
        duties.add("Repairing segments", Duration.ofSeconds(30), repairs::retryAll);
        TaskConfigCheck check =
                new TaskConfigCheck(plugins, () -> leadership.catalog().controls(), fileTasks(parts, settings, store));
        Planner planner = new Planner(check, new ValidCounts(servers), new SegmentStatistics(store), clock);
        Publishing publishing = new Publishing(reads, Membership.instanceId("Controller", url), scratch, clock);
        Loop publisher = publisher(duties, publishing, settings);
        Runnable onNewTask = () -> List.of(dispatching, publisher).forEach(Loop::wake);
        Launcher launcher = new Launcher(planner, () -> Minions.live(helix), onNewTask, clock);
        Triggers triggers =
                new Triggers(settings.triggersEnabled(), settings.cronEnabled(), settings.taskPeriod(), clock);
        duties.add("Firing schedules", QUICK, parts.add(new Scheduler(triggers, launcher, clock))::fireDue);

        ControllerMetrics metrics =
                new ControllerMetrics(leadership::knownCatalog, launcher, streams, plugins.types(), clock);
        duties.add(
                "Counting minions",
                Duration.ofSeconds(1),
                catalog -> metrics.noteLiveMinions(Minions.live(helix).size()));

        Definitions definitions = new Definitions(check, resources::wake, clock);
        Attempts attempts = new Attempts(store, gathering, dispatching::wake, clock);
        duties.add("Following up rescales", Duration.ofSeconds(2), launcher::followUpRescales);
        AppendGate appendGate = new AppendGate();
        duties.add(
                "Rescaling",
                Duration.ofMillis(500),
                new Rescaler(reads, store, appendGate, resources::wake, clock)::switchReadyTables);
        return new Services(
                settings,
                helix,
                transport,
                leadership,
                plugins,
                store,
                clock,
                servers,
                repairs,
                definitions,
                metrics,
                planner,
                launcher,
                triggers,
                dispatcher,
                attempts,
                appendGate,
                new BatchCommitter(store, appendGate, servers),
                streams,
                parts.add(new Queries(settings.query(), reads, scratch, clock)),
                history(duties, planner.counts(), clock),
                housekeeping(duties, settings, store));
    }

    private static Loop publisher(Duties duties, Publishing publishing, ControllerSettings settings) {
        duties.add("Expiring Iceberg snapshots", settings.sweepPeriod(), publishing::expire);
        return duties.add("Publishing to Iceberg", Duration.ofSeconds(1), publishing::runTasks);
    }

    private static TableHistory history(Duties duties, ValidCounts counts, Clock clock) {
        TableHistory history = new TableHistory(counts, clock);
        duties.add("Sampling the tables", TableHistory.PERIOD, history::sampleAll);
        return history;
    }

    private static Housekeeping housekeeping(Duties duties, ControllerSettings settings, DeepStore store) {
        Housekeeping housekeeping =
                new Housekeeping(store, new SweepPlanner(settings.gracePeriod(), settings.idempotencyPeriod()));
        duties.add("Sweeping", settings.sweepPeriod(), housekeeping::sweep);
        duties.add("Applying retention", settings.retentionPeriod(), housekeeping::applyRetention);
        if (settings.replayDeadLetters()) {
            duties.add("Replaying dead letters", ONLY_WHEN_WOKEN, housekeeping::replayDeadLetters);
        }

        return housekeeping;
    }

    private static FileTasks fileTasks(Parts parts, ControllerSettings settings, DeepStore store) {
        return new FileTasks(new InputFiles(
                InputRoots.beside(settings.inputRoots(), store, settings.tempDir()),
                parts.add(new S3Objects(settings.s3()))));
    }

    /** Loops that run only on the leader, and at once when a term begins. */
    private record Duties(Parts parts, Leadership leadership) {
        Loop add(String name, Duration pause, Consumer<Catalog> job) {
            Loop loop = parts.add(Loop.start(name, pause, leadership.whileLeading(job)));
            leadership.onNewTerm(loop::wake);
            return loop;
        }
    }
}
