package io.winnow.ingest.parquet;

import static java.util.Objects.requireNonNull;

import io.winnow.ingest.typed.RowBudget;
import io.winnow.ingest.typed.Unreadable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.VariantLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Assembles a Parquet group: a list becomes a {@link List}, and a struct or map a {@link Map}. */
final class NestedConverter extends GroupConverter {
    private enum Shape {
        /** The fields' values in order: a whole row, or one key and value of a map. */
        TUPLE,
        STRUCT,
        /** Stands for its only field, as the outer two levels of a list do. */
        WRAPPER,
        MAP,
        VARIANT
    }

    private final GroupType type;
    private final Shape shape;
    private final Consumer<@Nullable Object> sink;
    private final Converter[] children;
    private final List<List<@Nullable Object>> repeats = new ArrayList<>();
    private final @Nullable Object[] values;

    /** The converter of a file's rows. It gives the sink a list of the top-level values. */
    static NestedConverter ofRows(GroupType schema, Consumer<@Nullable Object> sink, RowBudget budget) {
        return new NestedConverter(schema, Shape.TUPLE, sink, budget);
    }

    private NestedConverter(GroupType type, Shape shape, Consumer<@Nullable Object> sink, RowBudget budget) {
        this.type = type;
        this.shape = shape;
        this.sink = sink;
        children = new Converter[type.getFieldCount()];
        values = new Object[children.length];
        for (int index = 0; index < children.length; index++) {
            Type child = type.getType(index);
            repeats.add(List.of());
            Consumer<@Nullable Object> childSink = sinkOf(index, budget);
            children[index] = child.isPrimitive()
                    ? new LeafConverter(child.asPrimitiveType(), childSink::accept, budget)
                    : new NestedConverter(child.asGroupType(), shapeOf(child.asGroupType()), childSink, budget);
        }
    }

    private Consumer<@Nullable Object> sinkOf(int index, RowBudget budget) {
        if (!isRepeated(type, index)) {
            return value -> values[index] = value;
        }
        return value -> {
            budget.addItem();
            repeats.get(index).add(value);
        };
    }

    private Shape shapeOf(GroupType child) {
        if (shape == Shape.MAP) {
            return Shape.TUPLE;
        }
        if (isList(type) && isMiddleLevel(child)) {
            return Shape.WRAPPER;
        }
        if (isList(child)) {
            return Shape.WRAPPER;
        }
        LogicalTypeAnnotation meaning = child.getLogicalTypeAnnotation();
        if ((meaning instanceof MapLogicalTypeAnnotation || meaning instanceof MapKeyValueTypeAnnotation)
                && hasOneRepeatedField(child)
                && !child.getType(0).isPrimitive()) {
            return Shape.MAP;
        }
        return meaning instanceof VariantLogicalTypeAnnotation ? Shape.VARIANT : Shape.STRUCT;
    }

    /** In the older, two-level forms of a list that the format still allows, the repeated group is the item itself. */
    private boolean isMiddleLevel(GroupType repeated) {
        return repeated.getFieldCount() == 1
                && !isRepeated(repeated, 0)
                && !repeated.getName().equals("array")
                && !repeated.getName().equals(type.getName() + "_tuple");
    }

    private static boolean isList(GroupType group) {
        return group.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation && hasOneRepeatedField(group);
    }

    private static boolean hasOneRepeatedField(GroupType group) {
        return group.getFieldCount() == 1 && isRepeated(group, 0);
    }

    private static boolean isRepeated(GroupType group, int index) {
        return group.getType(index).isRepetition(Type.Repetition.REPEATED);
    }

    @Override
    public Converter getConverter(int index) {
        return children[index];
    }

    @Override
    public void start() {
        for (int index = 0; index < values.length; index++) {
            values[index] = null;
            if (isRepeated(type, index)) {
                repeats.set(index, new ArrayList<>());
                values[index] = repeats.get(index);
            }
        }
    }

    @Override
    public void end() {
        sink.accept(
                switch (shape) {
                    case TUPLE -> Arrays.asList(values.clone());
                    case STRUCT -> struct();
                    case WRAPPER -> values[0];
                    case MAP -> map();
                    case VARIANT -> new Unreadable("VARIANT", "a type that tables have; cast the column to JSON first");
                });
    }

    private Map<Object, @Nullable Object> struct() {
        Map<Object, @Nullable Object> struct = new LinkedHashMap<>();
        for (int index = 0; index < values.length; index++) {
            struct.put(type.getFieldName(index), values[index]);
        }
        return struct;
    }

    /** The format lets the last of two equal keys win. */
    private Map<Object, @Nullable Object> map() {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object item : repeats.get(0)) {
            List<?> entry = (List<?>) requireNonNull(item);
            Object key = entry.get(0);
            map.put(
                    key == null ? new Unreadable("null", "a key for every entry of a map") : key,
                    entry.size() > 1 ? entry.get(1) : null);
        }
        return map;
    }
}
