package io.winnow.controller.console;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.Hidden;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.http.Params;
import io.winnow.cluster.http.RouteRights;
import io.winnow.controller.api.Requests;
import io.winnow.controller.api.TaskViews;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.pinot.Instance;
import io.winnow.controller.pinot.Instances;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.task.TaskBook;
import io.winnow.spi.settings.Setting;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the console shows of the whole cluster. */
@Hidden
@Path("/console/api")
@Produces(MediaType.APPLICATION_JSON)
public final class ClusterViewsResource {
    private static final int TASKS_SHOWN = 100;
    private static final int SAMPLES_SHOWN = 30;

    private final Leadership leadership;
    private final Plugins plugins;
    private final TableNeeds needs;
    private final Instances instances;
    private final TaskViews views;
    private final Clock clock;

    /** @param taskTypes each one's own settings */
    record Session(boolean admin, Map<String, List<Declared>> taskTypes, List<Declared> commonSettings) {}

    record Declared(String key, String type, @Nullable String byDefault, String description) {
        static List<Declared> all(List<Setting<?>> settings) {
            return settings.stream()
                    .map(setting -> new Declared(
                            setting.key(), setting.type(), setting.defaultText().orElse(null), setting.description()))
                    .toList();
        }
    }

    /** @param instances the one controller among them is the leader */
    record Overview(List<TableNeed> tables, Set<String> unreadable, TaskLines running, List<Instance> instances) {}

    /** @param total of those that match; only the newest are listed */
    record TaskLines(int total, List<TaskLine> tasks) {}

    public ClusterViewsResource(
            Leadership leadership,
            Plugins plugins,
            TableNeeds needs,
            Instances instances,
            TaskViews views,
            Clock clock) {
        this.leadership = leadership;
        this.plugins = plugins;
        this.needs = needs;
        this.instances = instances;
        this.views = views;
        this.clock = clock;
    }

    @GET
    @Path("session")
    public Session session(@Context ContainerRequestContext request) {
        return new Session(
                RouteRights.isAdmin(request),
                new TreeMap<>(plugins.types().stream()
                        .collect(Collectors.toMap(
                                type -> type,
                                type -> Declared.all(plugins.get(type).settings())))),
                Declared.all(CommonSettings.DECLARED));
    }

    @GET
    @Path("overview")
    public Overview overview() {
        Catalog catalog = leadership.catalog();
        List<LogState> states = new ArrayList<>();
        Set<String> unreadable = catalog.forEachLog("load", log -> states.add(log.state()));
        return new Overview(
                needs.ranked(states, catalog.controls()).stream()
                        .map(need -> need.thinned(SAMPLES_SHOWN))
                        .toList(),
                unreadable,
                lines(task -> !task.state().isFinal()),
                instances.all());
    }

    @GET
    @Path("tasks")
    public TaskLines tasks(
            @QueryParam("table") @Nullable String table,
            @QueryParam("type") @Nullable String type,
            @QueryParam("state") @Nullable String state) {
        Optional<TaskState> wanted = Params.choice("state", state, TaskState.class);
        return lines(task -> (table == null || task.table().name().toString().equals(table))
                && (type == null || task.taskType().equals(type))
                && (wanted.isEmpty() || task.state() == wanted.get()));
    }

    @GET
    @Path("task")
    public TaskLine task(@QueryParam("id") @Nullable String id) {
        TaskViews.TaskView full = views.full(new TaskBook(leadership.catalog()).get(Requests.required("id", id)));
        return TaskLine.of(full, requireNonNull(full.subtasks()), clock.instant());
    }

    private TaskLines lines(Predicate<TaskRecord> chosen) {
        List<TaskRecord> tasks =
                new TaskBook(leadership.catalog()).all().stream().filter(chosen).toList();
        return new TaskLines(
                tasks.size(),
                tasks.stream()
                        .limit(TASKS_SHOWN)
                        .map(task -> TaskLine.of(views.brief(task), views.subtasks(task), clock.instant()))
                        .toList());
    }
}
