package io.winnow.ingest.infer;

import static java.util.Objects.requireNonNull;

import io.winnow.ingest.read.LoneValues;
import io.winnow.ingest.read.Refusals;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.ReadOptions.DateOrder;
import io.winnow.table.value.DateSpellings;
import io.winnow.table.value.NumberSpellings;
import io.winnow.table.value.TimeNotation;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What all of a column's texts could be read as, by the spellings that the readers take. */
final class TextProfile {
    /** As a number, a zip code, a phone number or a code such as 12E3 would lose what makes it one. */
    private static final Pattern CODE = Pattern.compile("-?0\\d.*|\\+[\\d\\h]++|\\d++[eE]\\d++");

    private static final Pattern BELOW_MICROSECONDS = Pattern.compile(":\\d\\d[.,]\\d{6}0*+[1-9]");
    private static final Pattern WITH_SIGN =
            Pattern.compile("[-(]?\\p{Sc}\\h?-?\\d[\\d.,]*+\\)?|-?\\d[\\d.,\\h]*+[\\p{Sc}%]");
    private static final Set<String> NULL_WORDS = Set.of("null", "na", "n/a", "#n/a", "none", "nil", "\\n", "-");

    private final ReadOptions options;
    private final boolean untyped;
    private final LoneValues words;
    private final ZoneId zone;
    private final @Nullable TimeNotation notation;
    private final Habit<DateOrder> orders;
    private final Habit<Character> marks;
    private final Map<Character, NumberRange> ranges = new HashMap<>();
    private final Map<String, Object> flags = new HashMap<>();

    private boolean numbers;
    private boolean booleans;
    private boolean times = true;
    private long values;
    private boolean anyDigit;
    private boolean inNotation = true;
    private @Nullable String reasonForText;
    private @Nullable String nullWord;
    /** One value is set aside, so that a column which it alone makes text can be pointed out. */
    private @Nullable String stray;

    /** @param untyped whether the format writes numbers and booleans as text too */
    TextProfile(ReadOptions options, boolean untyped) {
        this.options = options;
        words = new LoneValues(options);
        numbers = untyped;
        this.untyped = untyped;
        booleans = untyped;
        zone = options.timeZone() == null ? ZoneOffset.UTC : ZoneId.of(options.timeZone());
        notation = options.dateFormat() == null ? null : new TimeNotation(options.dateFormat(), zone);
        orders = new Habit<>(options.dateOrder() == null ? List.of(DateOrder.values()) : List.of(options.dateOrder()));
        marks = new Habit<>(options.decimalMark() == null ? List.of('.', ',') : List.of(options.decimalMark()));
        marks.possible().forEach(mark -> ranges.put(mark, new NumberRange()));
    }

    void add(String given) {
        String text = given.strip();
        if (text.isEmpty() || isText()) {
            return;
        }
        if (NULL_WORDS.contains(text.toLowerCase(Locale.ROOT))) {
            nullWord = nullWord == null ? given : nullWord;
            return;
        }
        if (stray == null && isOnlyText(text)) {
            stray = text;
            return;
        }
        boolean couldBeMore = values++ > 0;
        numbers = numbers && addNumber(text);
        booleans = booleans && addFlag(text);
        times = times && addTime(text);
        if (couldBeMore && isText() && reasonForText == null) {
            reasonForText = Refusals.quote(text) + " is not of the kind of the values before it";
        }
    }

    private boolean isText() {
        return !(numbers || booleans || times);
    }

    private boolean isOnlyText(String text) {
        return !NumberRange.isNotFinite(text)
                && (text.chars().noneMatch(Character::isDigit)
                        || (NumberSpellings.plain(text, '.') == null
                                && NumberSpellings.plain(text, ',') == null
                                && (notation == null || notation.read(text) == null)
                                && DateSpellings.readings(text, zone).isEmpty()))
                && flag(text) == null;
    }

    private @Nullable Object flag(String text) {
        try {
            return words.read(DataType.BOOLEAN, text);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private boolean addNumber(String text) {
        if (CODE.matcher(text).matches()) {
            if (NumberSpellings.plain(text, '.') != null) {
                reasonForText = Refusals.quote(text) + " would not be the same as a number";
            }
            return false;
        }
        Map<Character, String> readings = new HashMap<>();
        ranges.forEach((mark, range) -> {
            String plain = NumberRange.isNotFinite(text) ? text : NumberSpellings.plain(text, mark);
            if (plain != null && range.add(plain.replaceFirst("^\\+", ""))) {
                readings.put(mark, plain);
            }
        });
        anyDigit |= !NumberRange.isNotFinite(text);
        marks.show(text, readings);
        return !marks.possible().isEmpty();
    }

    private boolean addFlag(String text) {
        return flags.computeIfAbsent(text.toLowerCase(Locale.ROOT), this::flag) != null
                && flags.size() <= 2
                && !Character.isDigit(text.charAt(0));
    }

    private boolean addTime(String text) {
        if (notation != null && notation.read(text) != null) {
            return true;
        }
        inNotation = false;
        Map<DateOrder, Instant> readings = new HashMap<>(DateSpellings.readings(text, zone));
        if (options.dateOrder() != null) {
            readings.keySet().retainAll(Set.of(options.dateOrder()));
        }
        orders.show(text, readings);
        if (!readings.isEmpty() && BELOW_MICROSECONDS.matcher(text).find()) {
            reasonForText = "a TIMESTAMP would lose the last digits of " + Refusals.quote(text);
            return false;
        }
        return !orders.possible().isEmpty();
    }

    /** Present if every value is a number. */
    Optional<Habit<Character>> marks() {
        return numbers && anyDigit && isPure() ? Optional.of(marks) : Optional.empty();
    }

    /** Present if every value is a date that is no number. */
    Optional<Habit<DateOrder>> orders() {
        return times && values > 0 && !inNotation && isPure() ? Optional.of(orders) : Optional.empty();
    }

    private boolean isPure() {
        return nullWord == null && stray == null;
    }

    /** @param timeLike whether numbers are to be taken as times if they can be */
    Guess guess(Conventions file, boolean timeLike) {
        Guess guess = ofTheRest(file, timeLike);
        if (stray != null && (guess.type() == DataType.STRING || values < 2)) {
            return WITH_SIGN.matcher(stray).matches()
                    ? Guess.inDoubt(
                            Refusals.quote(stray) + " has a currency or percent sign",
                            "For a number, save it without the sign.")
                    : Guess.text("text");
        }
        if (stray != null) {
            return Guess.inDoubt(
                    Refusals.quote(stray) + " stands among " + guess.type() + " values",
                    "Correct that value, or remove its row if it is one of totals or units.");
        }
        if (nullWord == null || guess.type() == DataType.STRING) {
            return guess;
        }
        return Guess.inDoubt(
                Refusals.quote(nullWord) + " stands among " + guess.type() + " values",
                untyped
                        ? "If it means null, add " + options.spell("nullStringValue", nullWord) + "."
                        : "If it means null, write null without quotes.");
    }

    private Guess ofTheRest(Conventions file, boolean timeLike) {
        if (values == 0) {
            return Guess.text(isPure() ? "every value is blank" : "text");
        }
        if (times && (!inNotation || timeLike || !numbers)) {
            return orders.ambiguous() == null || Conventions.settles(orders, file.order())
                    ? Guess.of(
                            DataType.TIMESTAMP,
                            "dates or times, in " + zone.getId().replaceFirst("^Z$", "UTC")
                                    + " unless they name a zone")
                    : Guess.inDoubt(
                            Refusals.quote(orders.ambiguous()) + " is a date, but its order is not known",
                            "For a TIMESTAMP, add " + options.spell("dateOrder", "DMY") + " (day first), MDY or YMD.");
        }
        if (numbers && anyDigit) {
            return number(file, timeLike);
        }
        boolean bothOrPlain = new HashSet<>(flags.values()).size() == 2
                || Set.of("true", "false").containsAll(flags.keySet());
        if (booleans && bothOrPlain) {
            return Guess.of(
                    DataType.BOOLEAN,
                    "only "
                            + String.join(
                                    " and ", flags.keySet().stream().sorted().toList()));
        }
        return Guess.text(reasonForText == null ? "text" : reasonForText);
    }

    private Guess number(Conventions file, boolean timeLike) {
        String ambiguous = marks.ambiguous();
        if (ambiguous != null && !Conventions.settles(marks, file.mark())) {
            return Guess.inDoubt(
                    Refusals.quote(ambiguous) + " is a number, but its decimal mark is not known",
                    "For a number, add " + options.spell("decimalMark", "point") + " or "
                            + options.spell("decimalMark", "comma") + ".");
        }
        NumberRange range = requireNonNull(
                ranges.get(ambiguous == null ? marks.possible().iterator().next() : file.mark()));
        Guess guess = range.guess();
        return timeLike ? range.asTime(guess).orElse(guess) : guess;
    }
}
