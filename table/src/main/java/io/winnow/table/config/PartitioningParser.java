package io.winnow.table.config;

import io.winnow.spi.data.DataType;
import io.winnow.table.partition.PartitionFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the {@code segmentPartitionConfig} of a table config. Configs that route alike give equal results. */
final class PartitioningParser {
    private static final String COLUMNS = "columnPartitionMap";
    private static final String FUNCTION = "functionName";
    private static final String MURMUR = PartitionFunction.MURMUR.canonicalName();
    private static final String FUNCTIONS = "Murmur, Murmur3, Modulo, HashCode or ByteArray";
    private static final Set<String> OTHER_PINOT_FUNCTIONS = Set.of("BOUNDEDCOLUMNVALUE", "FNV");
    private static final Set<DataType> NEVER_WHOLE_NUMBERS =
            Set.of(DataType.FLOAT, DataType.DOUBLE, DataType.BYTES, DataType.UUID, DataType.JSON);

    private PartitioningParser() {}

    static Partitioning parse(Section config, Schema schema, @Nullable UpsertRules upsert) {
        List<Integer> key = upsert == null ? List.of() : upsert.keyFieldIds();
        Section columns = config.section(COLUMNS);
        List<Partitioning> named = new ArrayList<>();
        for (String name : columns.keys()) {
            Field field = Names.singleValued(schema.fields(), columns, name, name);
            if (upsert != null && !key.contains(field.id())) {
                throw columns.invalid(
                        name,
                        "rows of one key must share a partition; partition by a column of the primary key ("
                                + String.join(", ", schema.primaryKey()) + ")");
            }
            named.add(byColumn(columns.section(name), field));
        }
        if (named.isEmpty()) {
            return new Partitioning(key, MURMUR, Map.of(), 1);
        }
        if (named.size() == 1) {
            return named.get(0);
        }
        int count = named.get(0).count();
        if (named.size() != key.size()
                || !named.stream().allMatch(one -> one.function().equals(MURMUR) && one.count() == count)) {
            throw config.unsupported(
                    COLUMNS,
                    "name one column, or every column of an upsert table's key, each with Murmur and the same numPartitions");
        }
        return new Partitioning(key, MURMUR, Map.of(), count);
    }

    private static Partitioning byColumn(Section column, Field field) {
        String name = column.requiredText(FUNCTION, FUNCTIONS);
        if (OTHER_PINOT_FUNCTIONS.contains(name.toUpperCase(Locale.ROOT))) {
            throw column.unsupported(FUNCTION, "write " + FUNCTIONS);
        }
        PartitionFunction function =
                PartitionFunction.find(name).orElseThrow(() -> column.invalid(FUNCTION, "expected " + FUNCTIONS));
        if (function == PartitionFunction.MODULO && NEVER_WHOLE_NUMBERS.contains(field.type())) {
            throw column.invalid(
                    FUNCTION,
                    "Modulo needs whole numbers, and " + field.name() + " is " + field.type() + "; write Murmur");
        }
        Integer count = column.integer("numPartitions", 1, TableConfigParser.MAX_PARTITIONS);
        if (count == null) {
            throw column.invalid(
                    "numPartitions", "expected a whole number from 1 to " + TableConfigParser.MAX_PARTITIONS);
        }
        return new Partitioning(
                List.of(field.id()),
                function.canonicalName(),
                functionConfig(column.section("functionConfig"), function),
                count);
    }

    private static Map<String, String> functionConfig(Section config, PartitionFunction function) {
        config.refuse("remove it", "useRawBytes", "partitionIdNormalizer");
        if (function != PartitionFunction.MURMUR3) {
            config.ignore("only Murmur3 reads it", PartitionFunction.SEED, "variant");
            return Map.of();
        }
        if (config.choice("variant", "X86_32", "X64_32").equals("X64_32")) {
            throw config.unsupported(
                    "variant",
                    "write x86_32; Winnow routes each row itself, so a producer's partitioner need not match");
        }
        Integer seed = config.integer(PartitionFunction.SEED, Integer.MIN_VALUE, Integer.MAX_VALUE);
        return seed == null || seed == 0 ? Map.of() : Map.of(PartitionFunction.SEED, seed.toString());
    }
}
