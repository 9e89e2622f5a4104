package io.winnow.cluster.metrics;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What tells one series of a metric from the others. */
public record Labels(SortedMap<String, String> values) {
    public static final Labels NONE = new Labels(new TreeMap<>());

    public Labels {
        values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
    }

    public static Labels of(String name, Object value) {
        return NONE.with(name, value);
    }

    public static Labels of(TableName table) {
        return of("table", table.raw()).with("tableType", table.type());
    }

    public static Labels of(TableName table, String taskType) {
        return of(table).with("taskType", taskType);
    }

    public Labels with(String name, Object value) {
        SortedMap<String, String> next = new TreeMap<>(values);
        next.put(name, value.toString());
        return new Labels(next);
    }

    public Optional<TableName> table() {
        return Optional.ofNullable(values.get("tableType"))
                .map(type -> new TableName(requireNonNull(values.get("table")), TableType.valueOf(type)));
    }

    String text() {
        return values.isEmpty()
                ? ""
                : values.entrySet().stream()
                        .map(label -> label.getKey() + "=\"" + escaped(label.getValue()) + "\"")
                        .collect(Collectors.joining(",", "{", "}"));
    }

    private static String escaped(String value) {
        return value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }
}
