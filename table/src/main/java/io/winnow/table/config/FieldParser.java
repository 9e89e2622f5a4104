package io.winnow.table.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field.Role;
import io.winnow.table.value.DateTimeFormat;
import io.winnow.table.value.FormatSyntax;
import io.winnow.table.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one field spec of a schema. */
final class FieldParser {
    static final Set<DataType> NUMERIC =
            Set.of(DataType.INT, DataType.LONG, DataType.FLOAT, DataType.DOUBLE, DataType.BIG_DECIMAL);

    private static final int DEFAULT_SCALE = 18;
    private static final Set<String> COMPLEX_TYPES = Set.of("MAP", "LIST", "STRUCT");

    private FieldParser() {}

    /** The field, with id 0 and no initial value: those depend on the previous schema. */
    static Field parse(Section spec, Role role) {
        String name = spec.parsed("name", Names::checkColumn);
        if (name == null) {
            throw spec.invalid("name", "expected the column's name");
        }
        DataType type = type(spec, role);
        int scale = scale(spec, type);
        Integer maxLength = maxLength(spec, type);
        spec.refuse("compute the value before sending the row, and remove the setting", "virtualColumnProvider");
        // It may read any field, so TransformParser checks it once all are known.
        spec.accept("transformFunction");
        spec.accept("fieldType", "defaultNullValueString", "description", "tags", "metadata");
        spec.ignore("a decimal is stored with the column's scale", "allowTrailingZeros");
        if (role == Role.COMPLEX) {
            spec.ignore("the column holds any JSON value", "childFieldSpecs");
        }
        Field field = new Field(
                0,
                name,
                type,
                multiValue(spec, role),
                scale,
                role,
                role == Role.DATE_TIME ? format(spec, type) : null,
                defaultNullValue(spec, type, scale, maxLength),
                null,
                maxLength,
                spec.flag("notNull", false));
        checkDefaultIsTime(spec, field);
        return field;
    }

    private static void checkDefaultIsTime(Section spec, Field field) {
        Object value = field.defaultValue();
        if (value != null && field.format() != null) {
            try {
                DateTimeFormat.of(field).toInstant(value);
            } catch (IllegalArgumentException e) {
                throw spec.invalid("defaultNullValue", String.valueOf(e.getMessage()));
            }
        }
    }

    private static DataType type(Section spec, Role role) {
        List<DataType> allowed = Arrays.stream(DataType.values())
                .filter(type -> allows(role, type))
                .toList();
        String expected = role == Role.COMPLEX
                ? "MAP, LIST or STRUCT"
                : "one of " + allowed.stream().map(DataType::name).collect(Collectors.joining(", "));
        String name = spec.requiredText("dataType", expected).toUpperCase(Locale.ROOT);
        if (COMPLEX_TYPES.contains(name)) {
            if (role != Role.COMPLEX) {
                throw spec.invalid("dataType", "move the field to complexFieldSpecs, or write JSON");
            }
            return DataType.JSON;
        }
        return allowed.stream()
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElseThrow(() -> spec.invalid("dataType", "expected " + expected));
    }

    private static boolean allows(Role role, DataType type) {
        return switch (role) {
            case DIMENSION -> true;
            case METRIC -> NUMERIC.contains(type) || type == DataType.BYTES;
            case DATE_TIME -> NUMERIC.contains(type) || type == DataType.TIMESTAMP || type == DataType.STRING;
            case COMPLEX -> type == DataType.JSON;
        };
    }

    private static boolean multiValue(Section spec, Role role) {
        // A complex value is one JSON text, even if it is a list.
        boolean multiValue = !spec.flag("singleValueField", true) && role != Role.COMPLEX;
        if (multiValue && role != Role.DIMENSION) {
            throw spec.invalid(
                    "singleValueField", "only dimensions hold several values; move the field to dimensionFieldSpecs");
        }
        return multiValue;
    }

    private static int scale(Section spec, DataType type) {
        Integer scale = spec.integer("scale", 0, Column.DECIMAL_PRECISION);
        if (type == DataType.BIG_DECIMAL) {
            return scale == null ? DEFAULT_SCALE : scale;
        }
        if (scale != null && scale != 0) {
            throw spec.invalid("scale", "only a BIG_DECIMAL has a scale; remove it, or change dataType");
        }
        return 0;
    }

    private static @Nullable Integer maxLength(Section spec, DataType type) {
        Integer maxLength = spec.integer("maxLength", 1, Integer.MAX_VALUE);
        String strategy =
                spec.choice("maxLengthExceedStrategy", "TRIM_LENGTH", "NO_ACTION", "ERROR", "SUBSTITUTE_DEFAULT_VALUE");
        if (maxLength == null || maxLength == Integer.MAX_VALUE || strategy.equals("NO_ACTION")) {
            return null;
        }
        if (!strategy.equals("TRIM_LENGTH")) {
            throw spec.unsupported("maxLengthExceedStrategy", "write TRIM_LENGTH or NO_ACTION");
        }
        if (type != DataType.STRING && type != DataType.BYTES) {
            spec.ignore("only STRING and BYTES values are cut", "maxLength");
            return null;
        }
        return maxLength;
    }

    private static String format(Section spec, DataType type) {
        spec.accept("sampleValue");
        spec.parsed("granularity", granularity -> {
            FormatSyntax.checkGranularity(granularity);
            return granularity;
        });
        DateTimeFormat format = spec.parsed("format", DateTimeFormat::parse);
        if (type != DataType.TIMESTAMP) {
            return spec.requiredText("format", "how to read the values as times, such as 1:MILLISECONDS:EPOCH");
        }
        if (format != null && !format.equals(DateTimeFormat.parse("TIMESTAMP"))) {
            spec.ignore("a TIMESTAMP is always read as ISO 8601, yyyy-MM-dd HH:mm:ss or epoch milliseconds", "format");
        }
        return requireNonNullElse(spec.text("format"), "TIMESTAMP");
    }

    private static @Nullable String defaultNullValue(
            Section spec, DataType type, int scale, @Nullable Integer maxLength) {
        String key = "defaultNullValue";
        JsonNode node = spec.node(key);
        // Empty text is a value of these two types, and no setting at all for the others.
        if (!spec.has(key) && !(node.isTextual() && (type == DataType.STRING || type == DataType.BYTES))) {
            return null;
        }
        String text = type == DataType.JSON && node.isContainerNode()
                ? node.toString()
                : requireNonNullElse(spec.text(key), "");
        Object value;
        try {
            value = Values.fromText(type, scale, text);
        } catch (IllegalArgumentException e) {
            throw spec.invalid(key, String.valueOf(e.getMessage()));
        }
        int length = value instanceof Bytes bytes ? bytes.length() : text.codePointCount(0, text.length());
        if (maxLength != null && length > maxLength) {
            throw spec.invalid(key, "it is longer than maxLength; shorten it, or raise maxLength");
        }
        return Values.toText(value);
    }
}
