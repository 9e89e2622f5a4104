package io.winnow.controller;

import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.pinot.GeneratorsResource;
import io.winnow.controller.pinot.Instances;
import io.winnow.controller.pinot.InstancesResource;
import io.winnow.controller.pinot.LiveInstancesResource;
import io.winnow.controller.pinot.MinionReports;
import io.winnow.controller.pinot.MinionsResource;
import io.winnow.controller.pinot.PeriodicTasksResource;
import io.winnow.controller.pinot.QueueControlResource;
import io.winnow.controller.pinot.Queues;
import io.winnow.controller.pinot.QueuesResource;
import io.winnow.controller.pinot.SchemaValidationResource;
import io.winnow.controller.pinot.SubtasksResource;
import io.winnow.controller.pinot.TableValidationResource;
import io.winnow.controller.pinot.TaskResource;
import io.winnow.controller.pinot.WatermarksResource;
import java.util.stream.Stream;

/** The routes that exist so that a Pinot operator's scripts work. */
final class PinotRoutes {
    private PinotRoutes() {}

    static Stream<Object> of(Services services) {
        Leadership leadership = services.leadership();
        Instances instances =
                new Instances(services.helix(), services.settings().host());
        Queues queues = new Queues(leadership, services.plugins());
        return Stream.of(
                new QueuesResource(queues, services.clock().getZone()),
                new QueueControlResource(queues),
                new WatermarksResource(leadership, services.planner()),
                new TaskResource(queues, services.clock().getZone()),
                new SubtasksResource(queues, new MinionReports(instances, services.transport())),
                new GeneratorsResource(
                        leadership, services.triggers(), services.launcher().runs()),
                new InstancesResource(instances),
                new LiveInstancesResource(instances),
                new MinionsResource(instances, queues),
                new PeriodicTasksResource(leadership, services.launcher(), services.housekeeping()),
                new TableValidationResource(leadership, services.definitions(), services.triggers()),
                new SchemaValidationResource());
    }
}
