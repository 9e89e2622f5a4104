package io.winnow.ingest;

import io.winnow.ingest.read.BadValueException;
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
import org.jspecify.annotations.Nullable;

/** What a table demands of a row, whatever format it came in. */
final class RowRules {
    private final List<Rule> rules;

    RowRules(Schema schema, TableConfig config) {
        rules = schema.fields().stream().map(field -> Rule.of(field, config)).toList();
    }

    /**
     * Fills in defaults and cuts long values, in place.
     *
     * @throws BadValueException if the table cannot take the row
     */
    void apply(@Nullable Object[] row) {
        for (int index = 0; index < row.length; index++) {
            row[index] = rules.get(index).apply(row[index]);
        }
    }

    /** @param whyRequired null if the column may hold nulls */
    private record Rule(
            Field field,
            @Nullable Object defaultValue,
            @Nullable String whyRequired,
            boolean compared,
            @Nullable DateTimeFormat format) {
        static Rule of(Field field, TableConfig config) {
            UpsertRules upsert = config.upsert();
            boolean compared = upsert != null && upsert.comparisonFieldIds().contains(field.id());
            String whyRequired = null;
            if (upsert != null && upsert.keyFieldIds().contains(field.id())) {
                whyRequired = "it is part of the primary key";
            } else if (compared) {
                whyRequired = "it is the comparison column, which decides the latest row of a key";
            } else if (field.notNull()) {
                whyRequired = "the schema marks it notNull";
            }
            boolean holdsTimes = field.format() != null || Objects.equals(config.timeFieldId(), field.id());
            return new Rule(
                    field, field.defaultValue(), whyRequired, compared, holdsTimes ? DateTimeFormat.of(field) : null);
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
