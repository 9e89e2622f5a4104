package io.winnow.ingest.infer;

import io.winnow.ingest.RowFormat;
import io.winnow.ingest.read.JsonText;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.transform.JsonTrees;
import io.winnow.table.transform.UnfitValueException;
import io.winnow.table.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one column's values have in common. Its size does not grow with their number. */
final class ColumnProfile {
    /** The kinds of single values, and of the items of flat lists. */
    private enum Kind {
        TEXT,
        /** Written as digits, so its type is open. */
        NUMBER,
        LONG,
        FLOAT,
        DOUBLE,
        DECIMAL,
        BOOLEAN,
        TIME,
        /** A time that a TIMESTAMP cannot hold. */
        ODD_TIME,
        BYTES,
        UUID
    }

    private static final Instant EARLIEST = Instant.ofEpochSecond(Long.MIN_VALUE / 1_000_000);
    private static final Instant LATEST = Instant.ofEpochSecond(Long.MAX_VALUE / 1_000_000);

    private final boolean typed;
    private final TextProfile texts;
    private final NumberRange numbers = new NumberRange();
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private boolean singles;
    private boolean lists;
    private boolean documents;
    private boolean plainText;
    private boolean gaps;

    ColumnProfile(RowFormat format, ReadOptions options) {
        typed = format.isTyped();
        texts = new TextProfile(options, format == RowFormat.CSV);
    }

    void add(@Nullable Object read) {
        Object value = read instanceof JsonText json ? tree(json) : read;
        gaps |= value == null || (value instanceof String text && text.isBlank());
        if (value instanceof Map
                || (value instanceof List<?> items && items.stream().anyMatch(JsonTrees::isNested))) {
            documents = true;
        } else if (value instanceof List<?> items) {
            lists = true;
            items.forEach(this::addItem);
        } else if (value != null) {
            singles = true;
            plainText |= read instanceof String;
            // A typed format's JSON column may hold a single value too.
            documents |= typed && read instanceof JsonText;
            addItem(value);
        }
    }

    /** A document that is too large to look into is a document still. */
    private static @Nullable Object tree(JsonText json) {
        try {
            return JsonTrees.read(json.text());
        } catch (UnfitValueException e) {
            return Map.of();
        }
    }

    private void addItem(@Nullable Object item) {
        if (item instanceof String text) {
            kinds.add(Kind.TEXT);
            texts.add(text);
        } else if (item instanceof Number number) {
            kinds.add(typed ? kindOf(number) : Kind.NUMBER);
            // Without its exponent, 1e300 would pass for a whole number.
            String digits = number instanceof BigDecimal ? number.toString() : Values.toText(number);
            if (!numbers.add(digits)) {
                kinds.add(Kind.TEXT);
            }
        } else if (item instanceof Instant time) {
            boolean fits = time.getNano() % 1_000 == 0 && time.isAfter(EARLIEST) && time.isBefore(LATEST);
            kinds.add(fits ? Kind.TIME : Kind.ODD_TIME);
        } else if (item instanceof LocalDate date) {
            addItem(date.atStartOfDay().toInstant(ZoneOffset.UTC));
        } else if (item != null) {
            kinds.add(item instanceof Bytes ? Kind.BYTES : item instanceof UUID ? Kind.UUID : Kind.BOOLEAN);
        }
    }

    private static Kind kindOf(Number number) {
        if (number instanceof BigDecimal) {
            return Kind.DECIMAL;
        }
        return number instanceof Float ? Kind.FLOAT : number instanceof Double ? Kind.DOUBLE : Kind.LONG;
    }

    /** Empty unless its values are all text that might be something else. */
    Optional<TextProfile> texts(boolean wantedAsTime) {
        return kinds.equals(Set.of(Kind.TEXT)) && !isJson() && (!typed || wantedAsTime)
                ? Optional.of(texts)
                : Optional.empty();
    }

    boolean isEmpty() {
        return !singles && !lists && !documents;
    }

    boolean hasGaps() {
        return gaps;
    }

    /** A JSON column takes a string as the text of a document, so plain text among documents must be quoted first. */
    boolean needsQuoting() {
        return isJson() && plainText;
    }

    private boolean isJson() {
        return documents || (lists && (singles || (kinds.size() > 1 && !typed)));
    }

    /**
     * @param timeLike whether numbers are taken as times if they can be
     * @param wantedAsTime whether even a typed format's text is
     */
    Guess guess(Conventions file, boolean timeLike, boolean wantedAsTime) {
        if (isJson()) {
            return Guess.of(DataType.JSON, documents ? "nested values" : "lists and values of several kinds");
        }
        Guess item = texts(wantedAsTime)
                .map(profile -> profile.guess(file, timeLike && !lists))
                .orElseGet(this::byKind);
        if (lists) {
            return item.asList();
        }
        boolean counts =
                kinds.size() == 1 && Set.of(Kind.NUMBER, Kind.LONG, Kind.DOUBLE).containsAll(kinds);
        return timeLike && counts ? numbers.asTime(item).orElse(item) : item;
    }

    private Guess byKind() {
        if (kinds.contains(Kind.ODD_TIME)) {
            return Guess.text("a TIMESTAMP cannot hold these times exactly");
        }
        if (kinds.size() != 1) {
            return Guess.text(kinds.isEmpty() ? "the file has no value to go by" : "values of several kinds");
        }
        String declared = "as the file has it";
        return switch (kinds.iterator().next()) {
            case NUMBER -> numbers.guess();
            case DECIMAL -> numbers.decimal(declared);
            case LONG -> Guess.of(DataType.LONG, "whole numbers");
            case FLOAT -> Guess.of(DataType.FLOAT, declared);
            case DOUBLE -> Guess.of(DataType.DOUBLE, declared);
            case BOOLEAN -> Guess.of(DataType.BOOLEAN, declared);
            case TIME -> Guess.of(DataType.TIMESTAMP, declared);
            case BYTES -> Guess.of(DataType.BYTES, declared);
            case UUID -> Guess.of(DataType.UUID, declared);
            case TEXT, ODD_TIME -> Guess.text(declared);
        };
    }
}
