package io.winnow.controller;

import io.winnow.cluster.Loop;
import io.winnow.cluster.OwnedFolder;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.helix.Membership;
import io.winnow.cluster.helix.Routing;
import io.winnow.cluster.http.HealthResource;
import io.winnow.cluster.http.HttpService;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.cluster.zk.Coordination;
import io.winnow.controller.api.InternalResource;
import io.winnow.controller.api.PlanResource;
import io.winnow.controller.api.RowsResource;
import io.winnow.controller.api.SchemasResource;
import io.winnow.controller.api.SegmentsResource;
import io.winnow.controller.api.StrictDeletes;
import io.winnow.controller.api.TablesResource;
import io.winnow.controller.api.TasksResource;
import io.winnow.controller.catalog.Definitions;
import io.winnow.controller.catalog.HelixResources;
import io.winnow.controller.catalog.Housekeeping;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.rows.Appender;
import io.winnow.controller.rows.Reads;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.controller.task.Attempts;
import io.winnow.controller.task.HelixTasks;
import io.winnow.controller.task.Launcher;
import io.winnow.controller.task.Planner;
import io.winnow.controller.task.Scheduler;
import io.winnow.controller.task.TaskConfigCheck;
import io.winnow.controller.task.Triggers;
import io.winnow.table.store.DeepStore;
import io.winnow.table.sweep.SweepPlanner;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.apache.helix.HelixManager;
import org.glassfish.jersey.media.multipart.MultiPartFeature;

/** A running controller. */
public final class Controller implements AutoCloseable {
    private static final Duration QUICK = Duration.ofMillis(200);
    private static final Duration UNHURRIED = Duration.ofSeconds(5);

    private final URI url;
    private final Parts parts;

    private Controller(URI url, Parts parts) {
        this.url = url;
        this.parts = parts;
    }

    /** @param clock its zone is the one in which schedules are read */
    public static Controller start(ControllerSettings settings, Plugins plugins, DeepStore store, Clock clock)
            throws IOException {
        return Parts.start(parts -> {
            Path scratch = parts.add(OwnedFolder.claim(settings.tempDir(), ControllerSettings.TEMP_DIR.key()))
                    .emptied("scratch");
            HttpService http = parts.add(HttpService.bind(settings.host(), settings.port()));
            Coordination coordination = parts.add(Coordination.connect(settings.cluster()));
            HelixManager helix = parts.add(Membership.ofController(
                            settings.cluster(), Membership.instanceId("Controller", http.url())))
                    .manager();
            Leadership leadership = new Leadership(helix, coordination, http.url(), store, clock);
            parts.add(Loop.start("Following the election", QUICK, leadership::follow));

            Loop resources = parts.add(Loop.start(
                    "Assigning partitions", UNHURRIED, leadership.whileLeading(new HelixResources(helix)::reconcile)));
            parts.add(Loop.start(
                    "Handing subtasks to Helix", QUICK, leadership.whileLeading(new HelixTasks(helix)::reconcile)));
            leadership.onNewTerm(resources::wake);
            Housekeeping housekeeping = new Housekeeping(store, new SweepPlanner(settings.gracePeriod()));
            Loop sweeps = parts.add(
                    Loop.start("Sweeping", settings.sweepPeriod(), leadership.whileLeading(housekeeping::sweep)));
            Loop retention = parts.add(Loop.start(
                    "Applying retention",
                    settings.retentionPeriod(),
                    leadership.whileLeading(housekeeping::applyRetention)));
            leadership.onNewTerm(sweeps::wake);
            leadership.onNewTerm(retention::wake);

            ServerClient servers = new ServerClient(new Routing(helix), settings.serverTimeout());
            ValidCounts counts = new ValidCounts(servers);
            Planner planner = new Planner(plugins, counts, clock);
            Launcher launcher = new Launcher(planner, clock);
            Triggers triggers = new Triggers(settings.cronEnabled(), settings.taskPeriod(), clock);
            Scheduler scheduler = parts.add(new Scheduler(triggers, launcher, clock));
            parts.add(Loop.start("Firing schedules", QUICK, leadership.whileLeading(scheduler::fireDue)));

            Attempts attempts = new Attempts(store, clock);
            Definitions definitions = new Definitions(new TaskConfigCheck(plugins), resources::wake);
            Reads reads = new Reads(servers, store);
            http.serve(
                    new MultiPartFeature(),
                    new StrictDeletes(),
                    new HealthResource(leadership::catalog),
                    new SchemasResource(leadership, definitions),
                    new TablesResource(leadership, definitions, triggers),
                    new RowsResource(leadership, new Appender(store, scratch), reads, counts),
                    new SegmentsResource(leadership, store),
                    new TasksResource(leadership, plugins, launcher, attempts),
                    new PlanResource(leadership, planner),
                    new InternalResource(leadership, store, attempts));
            return new Controller(http.url(), parts);
        });
    }

    public URI url() {
        return url;
    }

    @Override
    public void close() {
        parts.close();
    }
}
