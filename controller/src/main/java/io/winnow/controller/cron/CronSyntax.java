package io.winnow.controller.cron;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.field.CronFieldName;
import com.cronutils.model.field.expression.On;
import com.cronutils.model.field.value.SpecialChar;
import com.cronutils.parser.CronParser;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads an expression with cron-utils, one field at a time so that an error can name its field. */
final class CronSyntax {
    private static final int MAX_LENGTH = 1_000;
    private static final String QUARTZ_EXAMPLE =
            "\"0 0 */6 ? * *\" (Quartz: second, minute, hour, day of month, month, day of week, optional year)";
    private static final String UNIX_EXAMPLE = "\"0 */6 * * *\" (Unix: minute, hour, day of month, month, day of week)";

    /** cron-utils passes over the tail of an item such as {@code 1-2-3}, so the shape is checked first. */
    private static final Pattern ITEM =
            Pattern.compile("(\\*|V(-V)?)(/\\d+)?|/\\d+|L(-\\d+)?|LW|\\d+W|VL|V#[1-5]".replace("V", "(\\d+|[A-Z]{3})"));

    /** In the order of a Quartz expression. A Unix one has neither the first nor the last. */
    private static final List<CronFieldName> FIELDS = List.of(
            CronFieldName.SECOND,
            CronFieldName.MINUTE,
            CronFieldName.HOUR,
            CronFieldName.DAY_OF_MONTH,
            CronFieldName.MONTH,
            CronFieldName.DAY_OF_WEEK,
            CronFieldName.YEAR);

    private final String expression;
    private final List<String> texts;
    private final boolean unix;
    private final CronParser parser;

    private CronSyntax(String expression) {
        this.expression = expression;
        this.texts = expression.isBlank()
                ? List.of()
                : List.of(expression.strip().toUpperCase(Locale.ROOT).split("\\s+"));
        this.unix = texts.size() == 5;
        this.parser =
                new CronParser(CronDefinitionBuilder.instanceDefinitionFor(unix ? CronType.UNIX : CronType.QUARTZ));
    }

    static Timetable parse(String expression) {
        if (expression.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("expected a cron expression of at most " + MAX_LENGTH + " characters");
        }
        return new CronSyntax(expression).timetable();
    }

    private Timetable timetable() {
        if (texts.size() < 5 || texts.size() > 7) {
            throw refusal("it needs 5, 6 or 7 fields and has " + texts.size(), QUARTZ_EXAMPLE + " or " + UNIX_EXAMPLE);
        }
        checkQuestionMarks();
        return new Timetable(
                unix ? List.of(0) : read(CronFieldName.SECOND).numbers(),
                read(CronFieldName.MINUTE).numbers(),
                read(CronFieldName.HOUR).numbers(),
                days(),
                read(CronFieldName.MONTH).numbers(),
                texts.size() == 7 && restricts(CronFieldName.YEAR)
                        ? read(CronFieldName.YEAR).numbers()
                        : List.of());
    }

    private void checkQuestionMarks() {
        boolean noDayOfMonth = text(CronFieldName.DAY_OF_MONTH).equals("?");
        boolean noDayOfWeek = text(CronFieldName.DAY_OF_WEEK).equals("?");
        if (unix && texts.contains("?")) {
            throw refusal(
                    "five fields make it Unix cron, which has no ?; Quartz cron starts with a field for seconds",
                    QUARTZ_EXAMPLE + " or " + UNIX_EXAMPLE);
        }
        if (!unix && noDayOfMonth == noDayOfWeek) {
            throw refusal(
                    "exactly one day field must be ?, either day of month (the fourth) or day of week (the sixth)",
                    QUARTZ_EXAMPLE);
        }
    }

    /** Unix cron may restrict both day fields, and then fires on a date that meets either. */
    private List<DayRule> days() {
        List<DayRule> rules = new ArrayList<>();
        boolean everyDay = false;
        if (restricts(CronFieldName.DAY_OF_MONTH)) {
            FieldValues values = read(CronFieldName.DAY_OF_MONTH);
            everyDay = values.numbers().size() == 31;
            if (!values.numbers().isEmpty()) {
                rules.add(DayRule.daysOfMonth(values.numbers()));
            }
            values.specials().forEach(special -> rules.add(specialDayOfMonth(special)));
        }
        if (restricts(CronFieldName.DAY_OF_WEEK)) {
            FieldValues values = read(CronFieldName.DAY_OF_WEEK);
            List<Integer> days = values.numbers().stream()
                    .map(day -> dayOfWeek(day).getValue())
                    .distinct()
                    .sorted()
                    .toList();
            everyDay |= days.size() == 7;
            if (!days.isEmpty()) {
                rules.add(DayRule.daysOfWeek(days));
            }
            values.specials().forEach(special -> rules.add(specialDayOfWeek(special)));
        }
        return everyDay ? List.of() : List.copyOf(rules);
    }

    private static DayRule specialDayOfMonth(On item) {
        return switch (item.getSpecialChar().getValue()) {
            case W -> DayRule.weekdayNearest(item.getTime().getValue());
            case LW -> DayRule.lastWeekday();
            default -> DayRule.beforeEndOfMonth(Math.max(0, item.getNth().getValue()));
        };
    }

    private DayRule specialDayOfWeek(On item) {
        DayOfWeek day = dayOfWeek(item.getTime().getValue());
        return item.getSpecialChar().getValue() == SpecialChar.HASH
                ? DayRule.nth(item.getNth().getValue(), day)
                : DayRule.last(day);
    }

    /** Sunday is 1 in Quartz, and 0 or 7 in Unix cron. */
    private DayOfWeek dayOfWeek(int number) {
        return DayOfWeek.SUNDAY.plus(unix ? number : number - 1);
    }

    private FieldValues read(CronFieldName field) {
        String problem = "its " + field.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " field cannot be \""
                + text(field) + "\"";
        String example = unix ? UNIX_EXAMPLE : QUARTZ_EXAMPLE;
        List<String> items = Arrays.stream(text(field).split(",", -1))
                .map(item -> spelledOut(field, item))
                .toList();
        if (!items.stream().allMatch(item -> isWellShaped(field, item))) {
            throw refusal(problem, example);
        }
        try {
            return FieldValues.of(
                    parser.parse(alone(field, String.join(",", items))).retrieve(field));
        } catch (IllegalArgumentException e) {
            String detail = String.valueOf(e.getMessage()).replace("Failed to parse cron expression. ", "");
            throw refusal(problem + " (" + detail + ")", example);
        }
    }

    /** A bare L is Saturday. A Unix range that starts on SUN starts at 0, which cron-utils reads as 7. */
    private String spelledOut(CronFieldName field, String item) {
        if (field != CronFieldName.DAY_OF_WEEK) {
            return item;
        }
        return unix ? item.replaceFirst("^SUN", "0") : item.replaceFirst("^L$", "7");
    }

    private static boolean isWellShaped(CronFieldName field, String item) {
        boolean ofTheOtherDayField = switch (field) {
            case DAY_OF_MONTH -> item.matches("\\d+L");
            case DAY_OF_WEEK -> item.startsWith("L");
            default -> false;
        };
        return ITEM.matcher(item).matches() && !ofTheOtherDayField;
    }

    /** A whole expression in which only this field can be wrong. */
    private String alone(CronFieldName field, String text) {
        List<String> fields = new ArrayList<>(Collections.nCopies(texts.size(), "*"));
        if (!unix) {
            fields.set(
                    position(
                            field == CronFieldName.DAY_OF_WEEK
                                    ? CronFieldName.DAY_OF_MONTH
                                    : CronFieldName.DAY_OF_WEEK),
                    "?");
        }
        fields.set(position(field), text);
        return String.join(" ", fields);
    }

    private boolean restricts(CronFieldName field) {
        boolean unused = field != CronFieldName.YEAR && text(field).equals("?");
        return !unused && !text(field).equals("*");
    }

    private String text(CronFieldName field) {
        return texts.get(position(field));
    }

    private int position(CronFieldName field) {
        return FIELDS.indexOf(field) - (unix ? 1 : 0);
    }

    private IllegalArgumentException refusal(String problem, String example) {
        return new IllegalArgumentException("\"" + expression + "\" is not a cron schedule: " + problem
                + ". For example, every 6 hours is " + example + ".");
    }
}
