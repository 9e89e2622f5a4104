package io.winnow.table.config;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The rules for names. Each check returns the name, or throws {@link IllegalArgumentException}. */
final class Names {
    static final int MAX_TABLE_NAME_LENGTH = 100;
    static final int MAX_COLUMN_NAME_LENGTH = 255;

    private static final Pattern TABLE_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]*");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]");
    private static final int MAX_LISTED = 20;
    /** Queries add columns of their own under it. */
    private static final String RESERVED_PREFIX = "winnow$";

    private Names() {}

    /** A raw table name goes into paths, URLs and ZooKeeper, and between the {@code __} of a segment's name. */
    static String checkTable(String name) {
        if (name.length() > MAX_TABLE_NAME_LENGTH) {
            throw new IllegalArgumentException("expected a name of at most " + MAX_TABLE_NAME_LENGTH + " characters");
        }
        if (!TABLE_NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "expected ASCII letters, digits, _ and -, starting with a letter or digit");
        }
        if (name.contains("__") || name.endsWith("_")) {
            throw new IllegalArgumentException("expected a name with no __ in it and no _ at its end");
        }
        if (TableName.typeOf(name).isPresent()) {
            throw new IllegalArgumentException("expected " + TableName.rawOf(name) + " in place of " + name
                    + ", because a type suffix is not part of the name");
        }
        return name;
    }

    static String checkColumn(String name) {
        if (name.length() > MAX_COLUMN_NAME_LENGTH) {
            throw new IllegalArgumentException("expected a name of at most " + MAX_COLUMN_NAME_LENGTH + " characters");
        }
        if (!name.equals(name.strip()) || UNPRINTABLE.matcher(name).find()) {
            throw new IllegalArgumentException("expected a name with no control characters and no space at either end");
        }
        if (name.toLowerCase(Locale.ROOT).startsWith(RESERVED_PREFIX)) {
            throw new IllegalArgumentException("expected a name that does not start with " + RESERVED_PREFIX);
        }
        return name;
    }

    /** The field that a setting names. */
    static Field field(List<Field> fields, Section section, String key, String name) {
        Field field = fields.stream()
                .filter(candidate -> candidate.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        section.invalid(key, "the schema has no column " + name + "; expected one of " + list(fields)));
        if (!field.name().equals(name)) {
            throw section.invalid(key, "column names are case-sensitive; write " + field.name());
        }
        return field;
    }

    /** The single-valued field that a setting names. */
    static Field singleValued(List<Field> fields, Section section, String key, String name) {
        Field field = field(fields, section, key, name);
        if (field.multiValue() || field.role() == Field.Role.COMPLEX) {
            throw section.invalid(key, name + " holds several values; name a single-valued column");
        }
        return field;
    }

    static String list(List<Field> fields) {
        String names = fields.stream().limit(MAX_LISTED).map(Field::name).collect(Collectors.joining(", "));
        return fields.size() > MAX_LISTED ? names + " and " + (fields.size() - MAX_LISTED) + " more" : names;
    }
}
