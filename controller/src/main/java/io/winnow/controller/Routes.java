package io.winnow.controller;

import io.winnow.cluster.http.HealthResource;
import io.winnow.cluster.metrics.MetricsResource;
import io.winnow.controller.api.ClusterResource;
import io.winnow.controller.api.ExplainResource;
import io.winnow.controller.api.HelpResource;
import io.winnow.controller.api.IngestResource;
import io.winnow.controller.api.InternalFilesResource;
import io.winnow.controller.api.InternalResource;
import io.winnow.controller.api.LineageResource;
import io.winnow.controller.api.ManifestResource;
import io.winnow.controller.api.RowBodies;
import io.winnow.controller.api.RowsResource;
import io.winnow.controller.api.SchemasResource;
import io.winnow.controller.api.SegmentsResource;
import io.winnow.controller.api.StrictDeletes;
import io.winnow.controller.api.TableTasksResource;
import io.winnow.controller.api.TablesResource;
import io.winnow.controller.api.TaskViews;
import io.winnow.controller.api.TasksResource;
import io.winnow.controller.api.UploadResource;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.console.ClusterViewsResource;
import io.winnow.controller.console.PagesResource;
import io.winnow.controller.console.TableNeeds;
import io.winnow.controller.console.TableViewsResource;
import io.winnow.controller.files.FileAttempts;
import io.winnow.controller.files.InputFiles;
import io.winnow.controller.iceberg.CatalogResource;
import io.winnow.controller.iceberg.PublicationResource;
import io.winnow.controller.integrity.Abandonment;
import io.winnow.controller.integrity.IntegrityResource;
import io.winnow.controller.integrity.Verifier;
import io.winnow.controller.pinot.Instances;
import io.winnow.controller.rows.Appender;
import io.winnow.controller.rows.Reads;
import io.winnow.controller.rows.Uploader;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.controller.sql.SqlResource;
import io.winnow.controller.stream.ConsumersResource;
import io.winnow.controller.stream.RejectedResource;
import io.winnow.controller.stream.StreamsResource;
import io.winnow.controller.task.Explainer;
import io.winnow.controller.task.InlineRuns;
import io.winnow.controller.task.ManualRuns;
import io.winnow.controller.task.Planner;
import io.winnow.controller.task.TableRules;
import io.winnow.controller.task.TaskConfigCheck;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.glassfish.jersey.media.multipart.MultiPartFeature;

/** Everything that a controller serves. */
final class Routes {
    private Routes() {}

    static Object[] of(Services services, Path scratch) {
        Leadership leadership = services.leadership();
        TaskConfigCheck check = services.planner().check();
        Explainer explainer = explainer(services, services.planner());
        TaskViews views = new TaskViews(
                services.attempts(),
                services.dispatcher(),
                task -> services.launcher().whyBlocked(leadership.catalog(), task));
        Uploader uploader = new Uploader(services.store(), scratch, services.appendGate());
        RowBodies bodies = new RowBodies(services.settings().maxBodyBytes());
        Appender appender = new Appender(
                services.committer(),
                scratch,
                new InlineRuns(services.launcher(), leadership::catalog, services.clock())::afterAppend);
        InputFiles files = check.files().files();
        Reads reads = new Reads(services.servers(), services.repairs());
        ValidCounts counts = new ValidCounts(services.servers());
        Object[] own = {
            new MultiPartFeature(),
            new StrictDeletes(),
            new HealthResource(leadership::checkHealth),
            new MetricsResource(services.metrics()::report),
            new HelpResource(),
            new SchemasResource(leadership, services.definitions()),
            new TablesResource(leadership, services.definitions(), services.triggers()),
            new RowsResource(leadership, bodies, appender, reads, counts),
            new SqlResource.OfController(leadership, services.queries()),
            new SqlResource.OfBroker(leadership, services.queries()),
            new CatalogResource(
                    leadership, services.store(), services.settings().s3()),
            new PublicationResource(leadership, services.store()),
            new IntegrityResource(
                    leadership,
                    new Verifier(services.repairs(), reads, services.housekeeping()),
                    new Abandonment(services.repairs(), counts)),
            new IngestResource(leadership, bodies, appender, files),
            new InternalFilesResource(
                    leadership::catalog,
                    new FileAttempts(
                            files, services.committer(), scratch, services.attempts()::slotFreed, services.clock())),
            new SegmentsResource(leadership, services.repairs()),
            new UploadResource.V1(leadership, bodies, uploader),
            new UploadResource.V2(leadership, bodies, uploader),
            new LineageResource(leadership, services.store()),
            new ManifestResource(leadership, services.housekeeping()),
            new TasksResource(leadership, services.plugins(), new ManualRuns(services.launcher(), check), views),
            new TableTasksResource(leadership, services.plugins(), services.clock()),
            new ExplainResource(leadership, services.planner(), check, explainer),
            new ClusterResource(
                    leadership,
                    services.plugins(),
                    new TableRules(check, services.triggers()),
                    services.settings().cluster().name()),
            new StreamsResource(leadership, services.streams()),
            new RejectedResource(leadership, services.store()),
            new ConsumersResource(leadership, services.streams(), services.committer(), services.store(), scratch),
            new InternalResource(leadership::catalog, services.repairs(), services.attempts())
        };
        return Stream.of(Stream.of(own), PinotRoutes.of(services), console(services, views))
                .flatMap(routes -> routes)
                .toArray();
    }

    private static Explainer explainer(Services services, Planner planner) {
        return new Explainer(
                planner,
                services.triggers(),
                services.dispatcher(),
                services.launcher().runs(),
                services.clock());
    }

    private static Stream<Object> console(Services services, TaskViews views) {
        Planner planner = services.planner().forShowing();
        TableNeeds needs =
                new TableNeeds(explainer(services, planner), services.history(), services.streams(), services.clock());
        Instances instances =
                new Instances(services.helix(), services.settings().host());
        return Stream.of(
                new PagesResource(),
                new ClusterViewsResource(
                        services.leadership(), services.plugins(), needs, instances, views, services.clock()),
                new TableViewsResource(
                        services.leadership(), services.definitions(), planner, services.triggers(), needs));
    }
}
