package io.winnow.ingest.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.JsonText;
import io.winnow.ingest.read.Limits;
import io.winnow.ingest.read.Refusals;
import io.winnow.ingest.read.TextValues;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.DebeziumConfig;
import io.winnow.table.config.DecoderConfig;
import io.winnow.table.config.Field;
import io.winnow.table.config.MergeStrategy;
import io.winnow.table.config.RowTransforms;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns Debezium's change events into the rows and tombstones of an upsert table. */
final class DebeziumDecoder extends ValueDecoder {
    /** What Debezium puts in {@code before} for a NOT NULL column whose old value was not logged, besides 0. */
    private static final Set<Object> BLANKS =
            Set.of("", false, Instant.EPOCH, "1970-01-01", new UUID(0, 0), Bytes.copyOf(new byte[0]));

    private final ConnectJson values = new ConnectJson();
    private final ConnectJson keys = new ConnectJson();
    private final ColumnMatcher matcher;
    private final UpsertRules upsert;
    private final List<Field> fields;
    private final List<DebeziumColumn> columns;

    /** The key's columns, and those from which transforms compute them. */
    private final int[] keyIndexes;

    private final int deleteIndex;
    private final List<Mapped> mapped;
    private final List<Object> placeholders;

    /** A column that is filled from the envelope. */
    private record Mapped(int index, String path, List<String> steps) {}

    /** A value as the message has it. */
    private record Cell(
            String name, @Nullable Object json, @Nullable ConnectSchema schema) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record MessageKey(boolean present, @Nullable Cell[] cells) {}

    DebeziumDecoder(DebeziumConfig config, TableConfig table, ColumnMatcher matcher) {
        this.matcher = matcher;
        upsert = requireNonNull(table.upsert());
        fields = matcher.fields();
        columns = fields.stream()
                .map(field -> new DebeziumColumn(field, config.types().get(field.name())))
                .toList();
        List<Integer> ids = fields.stream().map(Field::id).toList();
        List<String> names = fields.stream().map(Field::name).toList();
        keyIndexes = keyInputs(table.ingestion().transforms()).stream()
                .mapToInt(names::indexOf)
                .toArray();
        deleteIndex = ids.indexOf(requireNonNull(upsert.deleteFieldId()));
        mapped = config.envelope().entrySet().stream()
                .map(entry -> new Mapped(
                        names.indexOf(entry.getKey()),
                        entry.getValue(),
                        List.of(entry.getValue().split("\\."))))
                .toList();
        placeholders = placeholders(config.unavailableValue());
    }

    private Set<String> keyInputs(RowTransforms transforms) {
        Set<String> names = new LinkedHashSet<>();
        fields.stream()
                .filter(field -> upsert.keyFieldIds().contains(field.id()))
                .forEach(field -> names.add(field.name()));
        for (int at = transforms.steps().size() - 1; at >= 0; at--) {
            RowTransforms.Step step = transforms.steps().get(at);
            if (names.contains(step.column())) {
                step.expression().columns().forEach(names::add);
            }
        }
        return names;
    }

    /** The placeholder takes the type of its column: text, bytes, an array of any of several types, or an hstore. */
    private static List<Object> placeholders(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        String base64 = Base64.getEncoder().encodeToString(bytes);
        String hex = HexFormat.of().formatHex(bytes);
        return List.of(
                text,
                base64,
                hex,
                List.of(text),
                List.of(base64),
                List.of(hex),
                List.of(UUID.nameUUIDFromBytes(bytes).toString()),
                IntStream.range(0, bytes.length)
                        .mapToObj(at -> new JsonText(Byte.toString(bytes[at])))
                        .toList(),
                Map.of(text, text),
                "{\"" + text + "\":\"" + text + "\"}");
    }

    @Override
    List<@Nullable Object[]> rows(byte @Nullable [] key, byte[] value) throws IOException {
        ConnectJson.Message message = values.parse(value);
        if (message.payload() == null) {
            return List.of();
        }
        if (!(message.payload() instanceof Map<?, ?> event)
                || !(event.containsKey("op") && event.containsKey("source"))) {
            if (message.payload() instanceof Map<?, ?> other && isNotice(other)) {
                return List.of();
            }
            throw refusal("The message is not a change event, with \"op\" and \"source\". If the connector unwraps its"
                    + " events, remove that transform, or use " + DecoderConfig.JSON_DECODER + ".");
        }
        String op = String.valueOf(event.get("op"));
        return switch (op) {
            case "m" -> List.of();
            case "r", "c", "u" -> write(event, message.schema(), key, op.equals("u"));
            case "d" -> List.<@Nullable Object[]>of(delete(event, message.schema(), key));
            case "t" ->
                throw refusal("The source table was truncated, which is not applied: this table keeps its rows. To"
                        + " follow it, create the table again, starting after this message.");
            default -> throw refusal("The event's \"op\" is " + Refusals.quote(op) + ". Expected r, c, u or d.");
        };
    }

    /** A heartbeat, the edge of a transaction or a schema change, which a routing transform can put on any topic. */
    private static boolean isNotice(Map<?, ?> message) {
        return message.keySet().equals(Set.of("ts_ms"))
                || (message.containsKey("status") && message.containsKey("event_count"))
                || (message.containsKey("source") && message.containsKey("tableChanges"));
    }

    private List<@Nullable Object[]> write(
            Map<?, ?> event, @Nullable ConnectSchema schema, byte @Nullable [] key, boolean update) throws IOException {
        @Nullable Cell[] after = cells(event.get("after"), ConnectSchema.member(schema, "after"));
        if (isAllNulls(after)) {
            throw refusal("The event's \"after\" is not an object with any of the columns "
                    + Refusals.quoteAll(fields.stream().map(Field::name).toList()) + ".");
        }
        @Nullable Cell[] before = cells(event.get("before"), ConnectSchema.member(schema, "before"));
        @Nullable Object[] row = new Object[fields.size()];
        for (int index = 0; index < row.length; index++) {
            if (!isUnavailable(after[index])) {
                row[index] = read(index, after);
            } else if (holdsValue(before[index])) {
                row[index] = read(index, before);
            } else if (!update || !keepsOldValue(fields.get(index))) {
                throw new BadValueException(
                        fields.get(index),
                        "the source did not send this large value, as it had not changed. Set the source table's"
                                + " REPLICA IDENTITY to FULL, or use Debezium's reselect post-processor");
            }
        }
        finish(row, event, false);
        // Debezium splits a change of the source's key in two, but this table's key may be another.
        for (int index : keyIndexes) {
            if (update && holdsValue(before[index]) && !Objects.equals(read(index, before), row[index])) {
                return List.of(tombstone(event, before, messageKey(key), false), row);
            }
        }
        return List.<@Nullable Object[]>of(row);
    }

    private boolean keepsOldValue(Field field) {
        MergeStrategy strategy = upsert.strategyOf(field.id());
        return strategy != null && strategy != MergeStrategy.FORCE_OVERWRITE;
    }

    private @Nullable Object[] delete(Map<?, ?> event, @Nullable ConnectSchema schema, byte @Nullable [] key)
            throws IOException {
        @Nullable Cell[] before = cells(event.get("before"), ConnectSchema.member(schema, "before"));
        MessageKey messageKey = messageKey(key);
        if (IntStream.of(keyIndexes)
                .noneMatch(index ->
                        holdsValue(before[index]) || holdsValue(messageKey.cells()[index]))) {
            throw refusal("The delete has this table's key neither in \"before\" nor in the message's key. Give this"
                    + " table the source's primary key, or set the source's REPLICA IDENTITY to FULL.");
        }
        return tombstone(event, before, messageKey, true);
    }

    /**
     * Takes only the key from {@code before}, since the rest may be blanks in place of the values.
     *
     * @param keyIsOld whether the message's key is that of the row to delete
     */
    private @Nullable Object[] tombstone(Map<?, ?> event, @Nullable Cell[] before, MessageKey key, boolean keyIsOld) {
        @Nullable Object[] row = new Object[fields.size()];
        for (int index : keyIndexes) {
            boolean inKey = holdsValue(key.cells()[index]);
            if (keyIsOld && inKey) {
                row[index] = read(index, key.cells());
            } else if (holdsValue(before[index])) {
                row[index] = read(index, before);
                if (key.present() && !inKey && isBlank(row[index])) {
                    throw new BadValueException(
                            fields.get(index),
                            "its old value is not in the message's key, and the one in \"before\" may stand for a"
                                    + " value that was not logged. Give this table the source's primary key, or add"
                                    + " the column to the connector's message.key.columns");
                }
            }
        }
        finish(row, event, true);
        return row;
    }

    private static boolean isBlank(@Nullable Object value) {
        if (value instanceof JsonText number) {
            return number.text().matches("0(\\.0+)?");
        }
        return value instanceof Number number ? number.doubleValue() == 0 : value == null || BLANKS.contains(value);
    }

    private MessageKey messageKey(byte @Nullable [] key) throws IOException {
        try {
            ConnectJson.Message message = keys.parse(key == null ? new byte[0] : key);
            return new MessageKey(message.payload() instanceof Map, cells(message.payload(), message.schema()));
        } catch (WinnowException e) {
            // Keys have a converter of their own, which need not write JSON.
            return new MessageKey(false, new Cell[fields.size()]);
        }
    }

    private void finish(@Nullable Object[] row, Map<?, ?> event, boolean deleted) {
        for (Mapped column : mapped) {
            Object json = event;
            for (String step : column.steps()) {
                json = json instanceof Map<?, ?> parent ? parent.get(step) : null;
            }
            Field field = fields.get(column.index());
            if (json == null && upsert.comparisonFieldIds().contains(field.id())) {
                throw new BadValueException(
                        field,
                        "the event has no " + column.path() + " to compare by. Set " + DebeziumConfig.ENVELOPE
                                + field.name() + " to a field that every event has, such as ts_us or ts_ms");
            }
            row[column.index()] = columns.get(column.index()).readEnvelope(json, column.path());
        }
        Field marker = fields.get(deleteIndex);
        if (deleted || row[deleteIndex] == null) {
            row[deleteIndex] = TextValues.parse(
                    marker, marker.type() == DataType.STRING ? String.valueOf(deleted) : deleted ? "1" : "0");
        }
    }

    /** An image of a row, laid out as the fields. Null stands for a column that it lacks. */
    private @Nullable Cell[] cells(@Nullable Object image, @Nullable ConnectSchema schema) {
        @Nullable Cell[] cells = new Cell[fields.size()];
        if (!(image instanceof Map<?, ?> members)) {
            return cells;
        }
        if (members.size() > Limits.COLUMNS) {
            throw Limits.exceeded("The row", Limits.COLUMNS, "columns");
        }
        members.forEach((member, json) -> {
            String name = member.toString();
            int index = matcher.match(name, () -> "The row");
            if (index != ColumnMatcher.NONE) {
                Cell earlier = cells[index];
                if (earlier != null) {
                    throw ColumnMatcher.duplicate(ErrorCode.INVALID_ROW, "The row", earlier.name(), name);
                }
                cells[index] = new Cell(name, json, ConnectSchema.member(schema, name));
            }
        });
        mapped.forEach(column -> cells[column.index()] = null);
        return cells;
    }

    private @Nullable Object read(int index, @Nullable Cell[] image) {
        Cell cell = image[index];
        return cell == null ? null : columns.get(index).read(cell.json(), cell.schema());
    }

    private boolean holdsValue(@Nullable Cell cell) {
        return cell != null && cell.json() != null && !isUnavailable(cell);
    }

    private boolean isUnavailable(@Nullable Cell cell) {
        return cell != null && cell.json() != null && placeholders.contains(cell.json());
    }
}
