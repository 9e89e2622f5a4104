package io.winnow.ingest;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.Refusals;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.value.DateTimeFormat;
import io.winnow.table.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a table demands of a row, whatever format it came in. */
final class RowRules {
    private final List<Rule> rules;

    /** The positions of the rules that can change or refuse a value. */
    private final int[] ruled;

    /** The positions of the comparison columns, if there are several. */
    private final List<Integer> alternatives;

    private final @Nullable UpsertRules upsert;
    private final int deleteIndex;

    RowRules(Schema schema, TableConfig config) {
        rules = schema.fields().stream().map(field -> Rule.of(field, config)).toList();
        ruled = IntStream.range(0, rules.size())
                .filter(index -> !rules.get(index).keepsEveryValue())
                .toArray();
        upsert = config.upsert();
        deleteIndex = upsert == null || upsert.deleteFieldId() == null ? -1 : schema.indexOf(upsert.deleteFieldId());
        alternatives = upsert == null || upsert.comparisonFieldIds().size() == 1
                ? List.of()
                : upsert.comparisonFieldIds().stream().map(schema::indexOf).toList();
    }

    /**
     * Fills in defaults and cuts long values, in place. A null that resolving the row may replace is left as it is.
     *
     * @throws BadValueException if the table cannot take the row
     */
    void apply(@Nullable Object[] row) {
        boolean tombstone = deleteIndex >= 0 && Values.isTrue(row[deleteIndex]);
        for (int index : ruled) {
            Rule rule = rules.get(index);
            if (row[index] != null || !(rule.resolvedLater() || (tombstone && isSparedInTombstone(rule)))) {
                row[index] = rule.apply(row[index]);
            }
        }
        if (!alternatives.isEmpty()) {
            requireOneComparisonValue(row);
        }
    }

    /** A tombstone is never read, so it needs only its key and comparison value, whatever else is notNull. */
    private boolean isSparedInTombstone(Rule rule) {
        return upsert != null
                && rule.defaultValue() == null
                && !rule.compared()
                && !upsert.keyFieldIds().contains(rule.field().id());
    }

    /** The rest of {@link #apply} for a resolved row, with {@link #requireValues}. */
    void fillDefaults(@Nullable Object[] row) {
        for (int index = 0; index < row.length; index++) {
            if (row[index] == null && rules.get(index).defaultValue() != null) {
                row[index] = rules.get(index).apply(null);
            }
        }
    }

    /** @throws BadValueException if the row lacks a value that the table demands */
    void requireValues(@Nullable Object[] row) {
        for (int index = 0; index < row.length; index++) {
            if (row[index] == null) {
                row[index] = rules.get(index).apply(null);
            }
        }
    }

    private void requireOneComparisonValue(@Nullable Object[] row) {
        List<Integer> given =
                alternatives.stream().filter(index -> row[index] != null).toList();
        if (given.size() != 1) {
            List<String> names = alternatives.stream()
                    .map(index -> rules.get(index).field().name())
                    .toList();
            throw new BadValueException(
                    rules.get(given.isEmpty() ? alternatives.get(0) : given.get(1))
                            .field(),
                    "a row needs a value in exactly one of the comparison columns " + Refusals.quoteAll(names)
                            + ", and this one has " + given.size());
        }
    }

    /** @param whyRequired null if the column may hold nulls */
    private record Rule(
            Field field,
            @Nullable Object defaultValue,
            @Nullable String whyRequired,
            boolean compared,
            boolean resolvedLater,
            @Nullable DateTimeFormat format) {
        static Rule of(Field field, TableConfig config) {
            UpsertRules upsert = config.upsert();
            boolean compared = upsert != null && upsert.comparisonFieldIds().contains(field.id());
            String whyRequired = null;
            if (upsert != null && upsert.keyFieldIds().contains(field.id())) {
                whyRequired = "it is part of the primary key";
            } else if (compared && upsert != null && upsert.comparisonFieldIds().size() == 1) {
                whyRequired = "it is the comparison column, which decides the latest row of a key";
            } else if (field.notNull()) {
                whyRequired = "the schema marks it notNull";
            }
            boolean holdsTimes = field.format() != null || Objects.equals(config.timeFieldId(), field.id());
            boolean resolvedLater = upsert != null
                    && (upsert.strategyOf(field.id()) != null
                            || Objects.equals(upsert.resolution().outOfOrderFieldId(), field.id()));
            return new Rule(
                    field,
                    field.defaultValue(),
                    whyRequired,
                    compared,
                    resolvedLater,
                    holdsTimes ? DateTimeFormat.of(field) : null);
        }

        boolean keepsEveryValue() {
            return defaultValue == null
                    && whyRequired == null
                    && field.maxLength() == null
                    && !compared
                    && format == null;
        }

        @Nullable
        Object apply(@Nullable Object given) {
            Object value = given == null ? defaultValue : given;
            if (value == null) {
                if (whyRequired != null) {
                    throw new BadValueException(field, "the value is null or missing, but " + whyRequired);
                }
                return null;
            }
            if (field.maxLength() != null) {
                value = cut(value, field.maxLength());
            }
            if (compared && value instanceof Number number && Double.isNaN(number.doubleValue())) {
                throw BadValueException.expected(field, "NaN", "a number that can be compared with others");
            }
            if (format != null) {
                try {
                    format.toInstant(value);
                } catch (IllegalArgumentException e) {
                    throw BadValueException.because(field, Values.toText(value), e);
                }
            }
            return value;
        }

        private Object cut(Object value, int maxLength) {
            if (value instanceof List<?> items) {
                return items.stream()
                        .map(item -> item == null ? null : cut(item, maxLength))
                        .toList();
            }
            if (value instanceof Bytes bytes && bytes.length() > maxLength) {
                return Bytes.copyOf(Arrays.copyOf(bytes.toByteArray(), maxLength));
            }
            if (value instanceof String text
                    && text.length() > maxLength
                    && text.codePointCount(0, text.length()) > maxLength) {
                if (field.type() == DataType.JSON) {
                    throw BadValueException.expected(
                            field, text, "at most " + maxLength + " characters (maxLength), since JSON cannot be cut");
                }
                return text.substring(0, text.offsetByCodePoints(0, maxLength));
            }
            return value;
        }
    }
}
