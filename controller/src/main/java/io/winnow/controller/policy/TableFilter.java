package io.winnow.controller.policy;

import static java.util.Objects.requireNonNullElse;

import io.winnow.spi.settings.Setting;
import io.winnow.table.config.TableName;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tables, by patterns for their whole raw or suffixed names. Exclusion wins. */
public record TableFilter(Pattern including, Optional<Pattern> excluding) {
    public static final Setting<Pattern> INCLUDING = CommonSettings.pattern(
            "including_tables",
            "Tables whose whole raw or suffixed name matches get the type, unless their own config names it.");
    public static final Setting<Pattern> EXCLUDING =
            CommonSettings.pattern("excluding_tables", "Tables that including_tables passes over.");

    /**
     * A null includes every table, or excludes none.
     *
     * @throws InvalidSettingException if one is not a regular expression
     */
    public static TableFilter parse(@Nullable String including, @Nullable String excluding) {
        return new TableFilter(
                INCLUDING.parse(requireNonNullElse(including, ".*")),
                Optional.ofNullable(excluding).map(EXCLUDING::parse));
    }

    public boolean takes(TableName table) {
        return matches(including, table)
                && excluding.filter(pattern -> matches(pattern, table)).isEmpty();
    }

    /** False for a name without a suffix. */
    public boolean takes(String suffixedName) {
        return TableName.typeOf(suffixedName)
                .filter(type -> takes(new TableName(TableName.rawOf(suffixedName), type)))
                .isPresent();
    }

    static boolean matches(Pattern pattern, TableName table) {
        return pattern.matcher(table.raw()).matches()
                || pattern.matcher(table.toString()).matches();
    }
}
