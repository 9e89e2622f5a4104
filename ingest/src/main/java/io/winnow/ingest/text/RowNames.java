package io.winnow.ingest.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Limits;
import io.winnow.table.error.ErrorCode;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the names in JSON rows, finds their columns and refuses repeats. A name is mostly followed by the same one as
 * last time, which the parser can confirm without a look-up.
 */
final class RowNames {
    /** The end of a row. */
    static final int END = -2;

    /** Beyond this many characters, the names of earlier rows are forgotten. */
    private static final int REMEMBERED_LENGTH = 64 << 10;

    private final ColumnMatcher matcher;
    private final Map<String, Name> known = new HashMap<>();
    private final Name start = new Name("", ColumnMatcher.NONE);

    /** For each column, the name that it last had. */
    private final @Nullable Name[] spellings;

    private long knownLength;
    private long row;
    private int namesInRow;
    private Name previous = start;

    private static final class Name {
        final SerializedString text;
        final int index;
        long lastRow;

        @Nullable
        Name follower;

        Name(String text, int index) {
            this.text = new SerializedString(text);
            this.index = index;
        }
    }

    RowNames(ColumnMatcher matcher) {
        this.matcher = matcher;
        spellings = new Name[matcher.fields().size()];
    }

    /** The parser is at the start of a row. Its own check for repeats would fill a new set for each. */
    void startRow(JsonParser json) {
        json.disable(StreamReadFeature.STRICT_DUPLICATE_DETECTION.mappedFeature());
        if (knownLength > REMEMBERED_LENGTH) {
            known.values().forEach(name -> name.follower = null);
            known.clear();
            start.follower = null;
            knownLength = 0;
        }
        row++;
        namesInRow = 0;
        previous = start;
    }

    /**
     * Moves to the first token of the next value.
     *
     * @return the index of its field, {@link ColumnMatcher#NONE} or {@link #END}
     */
    int next(JsonParser json, Supplier<String> position) throws IOException {
        Name name = previous.follower;
        if (name == null) {
            json.nextFieldName();
        }
        if (name == null || !json.nextFieldName(name.text)) {
            if (json.currentToken() == JsonToken.END_OBJECT) {
                return END;
            }
            name = lookUp(json.currentName(), position);
            previous.follower = name;
        }
        admit(name, json, position);
        previous = name;
        if (json.nextToken().isStructStart()) {
            json.enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION.mappedFeature());
        }
        return name.index;
    }

    private Name lookUp(String text, Supplier<String> position) {
        Name name = known.get(text);
        if (name == null) {
            name = new Name(text, matcher.match(text, position));
            known.put(text, name);
            knownLength += text.length();
        }
        return name;
    }

    private void admit(Name name, JsonParser json, Supplier<String> position) {
        if (name.lastRow == row) {
            throw JsonErrors.duplicate(json.currentTokenLocation(), name.text.getValue());
        }
        if (++namesInRow > Limits.COLUMNS) {
            throw Limits.exceeded(position.get() + ": the object", Limits.COLUMNS, "columns");
        }
        name.lastRow = row;
        Name earlier = name.index == ColumnMatcher.NONE ? name : spellings[name.index];
        if (earlier != name) {
            if (earlier != null && earlier.lastRow == row) {
                throw ColumnMatcher.duplicate(
                        ErrorCode.INVALID_ROW, position.get(), earlier.text.getValue(), name.text.getValue());
            }
            spellings[name.index] = name;
        }
    }
}
