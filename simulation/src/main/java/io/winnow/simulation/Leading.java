package io.winnow.simulation;

import io.winnow.cluster.wire.ServerClient;
import io.winnow.controller.api.InternalFilesResource;
import io.winnow.controller.api.InternalResource;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Housekeeping;
import io.winnow.controller.files.FileAttempts;
import io.winnow.controller.files.FileTasks;
import io.winnow.controller.files.InputFiles;
import io.winnow.controller.files.InputRoots;
import io.winnow.controller.integrity.Repairs;
import io.winnow.controller.rows.AppendGate;
import io.winnow.controller.rows.Appender;
import io.winnow.controller.rows.BatchCommitter;
import io.winnow.controller.rows.Reads;
import io.winnow.controller.rows.Rescaler;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.controller.task.Attempts;
import io.winnow.controller.task.Dispatcher;
import io.winnow.controller.task.Gathering;
import io.winnow.controller.task.Launcher;
import io.winnow.controller.task.Planner;
import io.winnow.controller.task.SegmentStatistics;
import io.winnow.controller.task.TaskConfigCheck;
import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Settings;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.store.DeepStore;
import io.winnow.table.sweep.SweepPlanner;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One controller's term: the product's parts, wired as a real controller wires them. */
final class Leading {
    final Actor actor;
    final Coordinator.Term term;
    final URI url;
    final Repairs repairs;
    final Reads reads;
    final Appender appender;
    final Planner planner;
    final Launcher launcher;
    final Dispatcher dispatcher;
    final Rescaler rescaler;
    final Housekeeping housekeeping;
    /** Jobs that are paused half-way, and whose lock a second one would wait for. */
    final Set<String> underWay = new HashSet<>();

    private final Catalog catalog;

    Leading(Cluster cluster, Duration skew) throws IOException {
        String host = "controller" + (cluster.coordinator.term + 1);
        actor = new Actor(host, true);
        term = cluster.coordinator.beginTerm(actor);
        Clock clock = cluster.world.clock(skew);
        Path scratch = Files.createDirectories(cluster.folder.resolve("controllers"));
        DeepStore store = cluster.disk.seenBy(actor);
        ServerClient servers = new ServerClient(cluster.network.from(actor), cluster.helix, Network.TIMEOUT);
        InputFiles files = new InputFiles(
                new InputRoots(List.of(cluster.scenario.incoming().toString()), List.of()),
                new S3Objects(S3Settings.parse(S3Settings.CONTROLLER_PREFIX, Map.of())));
        AppendGate gate = new AppendGate();
        BatchCommitter committer = new BatchCommitter(store, gate, servers);
        catalog = new Catalog(store, term, term, term, clock);
        repairs = new Repairs(store, servers, scratch);
        reads = new Reads(servers, repairs);
        appender = new Appender(committer, scratch, table -> List.of());
        planner = new Planner(
                new TaskConfigCheck(cluster.plugins, catalog::controls, new FileTasks(files)),
                new ValidCounts(servers),
                new SegmentStatistics(store),
                clock);
        launcher = new Launcher(planner, cluster.helix::liveMinions, () -> {}, clock);
        dispatcher = new Dispatcher(cluster.helix::liveMinions, cluster.helix, clock);
        rescaler = new Rescaler(reads, store, gate, () -> {}, clock);
        housekeeping = new Housekeeping(store, new SweepPlanner(cluster.scenario.grace(), Duration.ofDays(3_650)));
        url = cluster.network.listen(
                host,
                actor,
                new InternalResource(
                        this::catalog, repairs, new Attempts(store, new Gathering(Ambient::nanoTime), () -> {}, clock)),
                new InternalFilesResource(this::catalog, new FileAttempts(files, committer, scratch, () -> {}, clock)));
    }

    /** As a real leader does, it checks its term whenever a request or a job begins. */
    Catalog catalog() {
        if (!term.isCurrent()) {
            throw new WinnowException(ErrorCode.NOT_READY, "The controllers are changing their leader.");
        }
        return catalog;
    }

    TableLog log() {
        return catalog().log(Scenario.NAME);
    }
}
