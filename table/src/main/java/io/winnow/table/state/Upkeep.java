package io.winnow.table.state;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What scheduling and consuming need to know of a table, beside its segments.
 *
 * @param createdAt when it was created or redefined; a rescale is neither
 * @param appends how many it has had since
 * @param controls by task type
 * @param stream null if it has never had one
 */
public record Upkeep(
        Instant createdAt,
        Instant configuredAt,
        long appends,
        Purges purges,
        @Nullable PendingRescale rescale,
        Map<String, TaskControl> controls,
        @Nullable StreamState stream,
        Rejections rejections,
        Damage damage) {
    public Upkeep {
        controls = Persistent.map(controls);
    }

    public TaskControl control(String taskType) {
        RunMark start = new RunMark(0, createdAt);
        return controls.getOrDefault(taskType, new TaskControl(false, Map.of(), start, start));
    }

    public Upkeep with(String taskType, UnaryOperator<TaskControl> change) {
        return new Upkeep(
                createdAt,
                configuredAt,
                appends,
                purges,
                rescale,
                Persistent.map(controls).plus(taskType, change.apply(control(taskType))),
                stream,
                rejections,
                damage);
    }

    public Upkeep configured(Instant at) {
        return new Upkeep(createdAt, at, appends, purges, rescale, controls, stream, rejections, damage);
    }

    public Upkeep appended() {
        return new Upkeep(createdAt, configuredAt, appends + 1, purges, rescale, controls, stream, rejections, damage);
    }

    public Upkeep withPurges(Purges next) {
        return new Upkeep(createdAt, configuredAt, appends, next, rescale, controls, stream, rejections, damage);
    }

    public Upkeep withRescale(@Nullable PendingRescale next) {
        return new Upkeep(createdAt, configuredAt, appends, purges, next, controls, stream, rejections, damage);
    }

    public Upkeep withStream(@Nullable StreamState next) {
        return new Upkeep(createdAt, configuredAt, appends, purges, rescale, controls, next, rejections, damage);
    }

    public Upkeep withRejections(Rejections next) {
        return new Upkeep(createdAt, configuredAt, appends, purges, rescale, controls, stream, next, damage);
    }

    public Upkeep withDamage(UnaryOperator<Damage> change) {
        return new Upkeep(
                createdAt, configuredAt, appends, purges, rescale, controls, stream, rejections, change.apply(damage));
    }

    public Upkeep suspendedLike(Upkeep other) {
        Upkeep next = this;
        for (String taskType : other.controls.keySet()) {
            next = next.with(
                    taskType,
                    control -> control.withSuspended(other.control(taskType).suspended()));
        }
        return next;
    }

    Upkeep without(List<String> droppedSegments) {
        Upkeep next = this;
        for (String taskType : controls.keySet()) {
            next = next.with(taskType, control -> control.withQuarantined(Map.of(), droppedSegments));
        }
        return next;
    }
}
