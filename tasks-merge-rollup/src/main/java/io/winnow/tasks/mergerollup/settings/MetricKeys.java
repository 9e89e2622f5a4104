package io.winnow.tasks.mergerollup.settings;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.tasks.mergerollup.aggregate.Aggregate;
import io.winnow.tasks.mergerollup.aggregate.AggregationType;
import io.winnow.tasks.mergerollup.aggregate.SketchSizes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings that choose each metric's aggregate. */
final class MetricKeys {
    static final Setting<AggregationType> TYPE = Setting.of(
                    "<metric>.aggregationType",
                    "name",
                    "How ROLLUP combines the metric: "
                            + Arrays.stream(AggregationType.values())
                                    .map(AggregationType::toString)
                                    .collect(Collectors.joining(", "))
                            + ".",
                    AggregationType::parse)
            .withDefault("sum");

    private final Setting<Long> nominalEntries;
    private final Setting<Float> samplingProbability;
    private final Setting<Long> k;

    MetricKeys(String levelPrefix) {
        String prefix = levelPrefix + "aggregationFunctionParameters.<metric>.";
        nominalEntries = Setting.number(
                        prefix + "nominalEntries",
                        16,
                        1 << 26,
                        "The hashes that a merged Theta sketch keeps, rounded up to a power of two.")
                .withDefault("16384");
        samplingProbability = Setting.of(
                        prefix + "samplingProbability",
                        "number",
                        "The share of hashes that a merged Theta sketch samples.",
                        MetricKeys::probability)
                .withDefault("1");
        k = Setting.number(prefix + "K", 8, 65_535, "The size of a merged KLL sketch.")
                .withDefault("200");
    }

    List<Setting<?>> parameters() {
        return List.of(nominalEntries, samplingProbability, k);
    }

    /** @param level the level's name, if keys have one */
    Map<String, Aggregate> aggregates(TableInfo table, TaskSettings settings, List<String> level, MergeType mergeType) {
        checkNames(table, settings);
        if (mergeType != MergeType.ROLLUP) {
            return Map.of();
        }
        Map<String, Aggregate> aggregates = new HashMap<>();
        for (String metric : table.metrics()) {
            String[] names = Stream.concat(level.stream(), Stream.of(metric)).toArray(String[]::new);
            SketchSizes sizes = new SketchSizes(
                    settings.get(nominalEntries, names).intValue(),
                    settings.get(samplingProbability, names),
                    settings.get(k, names).intValue());
            Column column = table.column(metric).orElseThrow();
            aggregates.put(metric, typeOf(column, settings).of(column, sizes));
        }
        return Map.copyOf(aggregates);
    }

    /** Pinot accepts aggregates beside any merge type, so they are reported and not refused. */
    static List<String> unused(TaskSettings settings, List<Level> levels) {
        return levels.stream().anyMatch(level -> level.mergeType() == MergeType.ROLLUP)
                ? List.of()
                : settings.given(TYPE).stream()
                        .map(names -> TYPE.keyFor(names.get(0)) + " has no effect, because no mergeType is rollup.")
                        .toList();
    }

    private void checkNames(TableInfo table, TaskSettings settings) {
        for (List<String> names : settings.given(TYPE)) {
            if (!table.metrics().contains(names.get(0))) {
                throw new InvalidSettingException("%s names no metric. The key has no level, and the metrics are %s"
                        .formatted(TYPE.keyFor(names.get(0)), table.metrics()));
            }
            typeOf(table.column(names.get(0)).orElseThrow(), settings);
        }
        for (Setting<?> parameter : parameters()) {
            AggregationType reader = parameter.key().equals(k.key()) ? AggregationType.KLL : AggregationType.THETA;
            for (List<String> names : settings.given(parameter)) {
                String metric = names.get(names.size() - 1);
                if (settings.get(TYPE, metric) != reader) {
                    throw new InvalidSettingException("%s has no effect unless %s is %s"
                            .formatted(parameter.keyFor(names.toArray(String[]::new)), TYPE.keyFor(metric), reader));
                }
            }
        }
    }

    private static AggregationType typeOf(Column metric, TaskSettings settings) {
        AggregationType type = settings.get(TYPE, metric.name());
        if (!type.accepts(metric)) {
            throw new InvalidSettingException(
                    "%s is %s%s, which cannot be combined again in a column of type %s. Choose among %s"
                            .formatted(
                                    TYPE.keyFor(metric.name()),
                                    type,
                                    settings.given(TYPE).contains(List.of(metric.name())) ? "" : " by default",
                                    metric.type(),
                                    Arrays.stream(AggregationType.values())
                                            .filter(other -> other.accepts(metric))
                                            .toList()));
        }
        return type;
    }

    private static Float probability(String text) {
        float value = text.matches("[0-9]*\\.?[0-9]+") ? Float.parseFloat(text) : 0;
        if (value <= 0 || value > 1) {
            throw new IllegalArgumentException("expected a number above 0, up to 1");
        }
        return value;
    }
}
