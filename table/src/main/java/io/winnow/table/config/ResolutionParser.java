package io.winnow.table.config;

import io.winnow.spi.data.DataType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the settings of an {@code upsertConfig} for partial and out-of-order rows.
 *
 * @param rules the rest of the {@code upsertConfig}
 */
record ResolutionParser(Section upsert, Schema schema, UpsertRules rules) {
    static final String DROP = "dropOutOfOrderRecord";
    static final String MARK = "outOfOrderRecordColumn";

    private static final String STRATEGIES = "partialUpsertStrategies";
    private static final String DEFAULT_STRATEGY = "defaultPartialUpsertStrategy";
    private static final String[] CUSTOM_MERGING = {"partialUpsertMergerClass", "postPartialUpsertTransformConfigs"};

    static void ignorePartialSettings(Section upsert) {
        String partialOnly = "it is for PARTIAL mode";
        upsert.ignoreUnless(DEFAULT_STRATEGY, partialOnly, "OVERWRITE");
        upsert.ignore(partialOnly, STRATEGIES);
        upsert.ignore(partialOnly, CUSTOM_MERGING);
    }

    UpsertRules full() {
        ignorePartialSettings(upsert);
        return with(new Resolution(null, Map.of(), upsert.flag(DROP, false), outOfOrderFieldId()));
    }

    UpsertRules partial() {
        upsert.refuse("remove it, and name each column's strategy in " + STRATEGIES, CUSTOM_MERGING);
        Integer mark = outOfOrderFieldId();
        Section listed = upsert.section(STRATEGIES);
        Map<Integer, MergeStrategy> strategies = new HashMap<>();
        for (String name : listed.keys()) {
            Field field = Names.field(schema.fields(), listed, name, name);
            MergeStrategy strategy = strategy(listed, name);
            String use = Objects.equals(field.id(), mark) ? "the " + MARK : useOf(field);
            boolean asAnyway = strategy == MergeStrategy.OVERWRITE && Objects.equals(field.id(), rules.deleteFieldId());
            if (use != null && !asAnyway) {
                throw listed.invalid(name, name + " is " + use + ", which takes no strategy; remove the entry");
            }
            strategies.put(field.id(), strategy);
        }
        UpsertRules partial =
                with(new Resolution(strategy(upsert, DEFAULT_STRATEGY), strategies, upsert.flag(DROP, false), mark));
        for (Field field : schema.fields()) {
            MergeStrategy strategy = partial.strategyOf(field.id());
            if (strategy != null && strategies.containsKey(field.id())) {
                check(field, strategy, listed, field.name());
            } else if (strategy != null) {
                check(field, strategy, upsert, DEFAULT_STRATEGY);
            }
        }
        return partial;
    }

    private static void check(Field field, MergeStrategy strategy, Section section, String key) {
        String need = strategy.unmetNeed(field);
        if (need != null) {
            throw section.invalid(
                    key,
                    strategy + " needs " + need + ", which " + field.name() + " is not; give it another strategy in "
                            + STRATEGIES);
        }
        // Pinot keeps a null flag beside the default. A segment has no hidden columns to keep one in.
        Object stored = field.defaultValue();
        boolean harmless = stored == null
                || List.of(MergeStrategy.OVERWRITE, MergeStrategy.FORCE_OVERWRITE)
                        .contains(strategy)
                || (strategy == MergeStrategy.INCREMENT && ((Number) stored).doubleValue() == 0);
        if (!harmless) {
            section.warn(
                    key,
                    "takes the defaultNullValue of " + field.name() + " for a real value once it is stored: a key whose"
                            + " first row lacks the column starts from the default. Remove the default to start from null");
        }
    }

    private static MergeStrategy strategy(Section section, String key) {
        return MergeStrategy.valueOf(section.choice(
                key, Arrays.stream(MergeStrategy.values()).map(Enum::name).toArray(String[]::new)));
    }

    private @Nullable Integer outOfOrderFieldId() {
        String name = upsert.text(MARK);
        if (name == null) {
            return null;
        }
        if (upsert.flag(DROP, false)) {
            throw upsert.invalid(MARK, DROP + " leaves no row to mark; remove one of the two");
        }
        Field field = Names.singleValued(schema.fields(), upsert, MARK, name);
        if (field.type() != DataType.BOOLEAN) {
            throw upsert.invalid(MARK, "its type is " + field.type() + "; name a BOOLEAN column");
        }
        String use = useOf(field);
        if (use != null) {
            throw upsert.invalid(MARK, name + " is " + use + "; name a column of its own");
        }
        return field.id();
    }

    private @Nullable String useOf(Field field) {
        Integer id = field.id();
        if (rules.keyFieldIds().contains(id)) {
            return "a key column";
        }
        if (rules.comparisonFieldIds().contains(id)) {
            return "a comparison column";
        }
        return id.equals(rules.deleteFieldId()) ? "the deleteRecordColumn" : null;
    }

    private UpsertRules with(Resolution resolution) {
        return new UpsertRules(
                rules.keyFieldIds(),
                rules.comparisonFieldIds(),
                rules.deleteFieldId(),
                rules.deletedKeysTtl(),
                resolution);
    }
}
