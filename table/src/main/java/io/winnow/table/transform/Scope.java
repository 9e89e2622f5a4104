package io.winnow.table.transform;

import io.winnow.spi.data.DataType;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The row that formulas are reading. One thread uses it at a time. */
public final class Scope {
    private final BiFunction<DataType, String, @Nullable Object> spelling;
    /** Several transforms usually pick from one document, which is parsed once for them all. */
    private final Map<String, @Nullable Object> documents = new IdentityHashMap<>(2);

    private @Nullable Object[] row = {};
    private boolean nullIsUnknown;

    /**
     * @param spelling reads a number, a time or a truth from text, as the row's source writes them, or throws
     *     {@link IllegalArgumentException} with the reason
     */
    public Scope(BiFunction<DataType, String, @Nullable Object> spelling) {
        this.spelling = spelling;
    }

    /** The array is read live, so a formula sees the results that were put into it earlier. */
    public void start(@Nullable Object[] values) {
        row = values;
        documents.clear();
        nullIsUnknown = false;
    }

    /** For the rest of this row, nothing follows from a null: no default applies, and IS NULL is unknown. */
    public void takeNullsAsUnknown() {
        nullIsUnknown = true;
    }

    boolean nullIsUnknown() {
        return nullIsUnknown;
    }

    @Nullable
    Object value(int index) {
        return row[index];
    }

    @Nullable
    Object document(String json) {
        return documents.computeIfAbsent(json, JsonTrees::read);
    }

    /** Blank text is null, as it is for a column of these types. */
    @Nullable
    Object read(DataType type, String text) {
        try {
            return text.isBlank() ? null : spelling.apply(type, text);
        } catch (IllegalArgumentException e) {
            throw new UnfitValueException(text, String.valueOf(e.getMessage()), e);
        }
    }
}
