package io.winnow.controller.catalog;

import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the tables that a request means by a raw or a suffixed name and an optional type, or by a reference. */
public final class Tables {
    private Tables() {}

    /** One or both, OFFLINE first. */
    public static List<TableState> all(LogState state, String name, @Nullable TableType type) {
        Optional<TableType> suffix = TableName.typeOf(name);
        List<TableState> tables = state.tables().values().stream()
                .filter(table -> type == null || table.name().type() == type)
                .filter(table -> suffix.isEmpty() || table.name().type() == suffix.get())
                .toList();
        if (tables.isEmpty()) {
            throw missing(type == null ? name : name + " of type " + type);
        }
        return tables;
    }

    public static TableState one(LogState state, String name, @Nullable TableType type) {
        List<TableState> tables = all(state, name, type);
        if (tables.size() > 1) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    "%s is two tables. Name one: %s or %s."
                            .formatted(name, tables.get(0).name(), tables.get(1).name()));
        }
        return tables.get(0);
    }

    /** The table that has the segment. Both tables of a name may have a segment of one name. */
    public static TableState holding(LogState state, String name, @Nullable TableType type, String segment) {
        List<TableState> tables = all(state, name, type);
        List<TableState> holders = tables.stream()
                .filter(table -> table.segments().containsKey(segment))
                .toList();
        return holders.size() > 1 ? one(state, name, type) : holders.isEmpty() ? tables.get(0) : holders.get(0);
    }

    /** The table that some work began on. If it is gone, that work can no longer commit. */
    public static TableState workedOn(LogState state, TableRef table) {
        return state.find(table)
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.COMMIT_REFUSED, "Table " + table.name() + " was deleted or redefined."));
    }

    static WinnowException missing(String name) {
        return new WinnowException(
                ErrorCode.NOT_FOUND, "There is no table " + name + ". GET /tables lists the tables.");
    }
}
