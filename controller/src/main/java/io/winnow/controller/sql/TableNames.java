package io.winnow.controller.sql;

import io.winnow.controller.catalog.Catalog;
import io.winnow.query.sql.Messages;
import io.winnow.query.sql.SqlError;
import io.winnow.query.sql.SqlException;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import io.winnow.table.log.TableLog;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the tables that a query names. SQL ignores case, so a name may be spelt in any way that is unambiguous. */
final class TableNames {
    private TableNames() {}

    /** @param type null for both */
    record Named(String spelt, TableLog log, @Nullable TableType type) {}

    static List<Named> resolve(Messages.Parsed query, Catalog catalog) {
        Map<String, Named> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String spelt : query.tables()) {
            Named named = find(spelt, catalog).orElse(null);
            if (named == null && !query.defined().contains(spelt.toLowerCase(Locale.ROOT))) {
                throw new SqlException(
                        SqlError.NO_TABLE, "There is no table " + spelt + ". GET /tables lists the tables.");
            }
            Named alike = named == null ? null : found.putIfAbsent(spelt, named);
            if (named != null && alike != null && !alike.log().equals(named.log())) {
                throw new SqlException(
                        SqlError.NOT_ALLOWED,
                        "SQL cannot tell the tables %s and %s apart. Query them one at a time."
                                .formatted(alike.spelt(), spelt));
            }
        }
        return List.copyOf(found.values());
    }

    private static Optional<Named> find(String spelt, Catalog catalog) {
        TableType type = TableName.typeOf(spelt.toUpperCase(Locale.ROOT)).orElse(null);
        Optional<Named> whole = find(spelt, spelt, null, catalog);
        return whole.isPresent() || type == null
                ? whole
                : find(spelt, spelt.substring(0, spelt.lastIndexOf('_')), type, catalog);
    }

    private static Optional<Named> find(String spelt, String raw, @Nullable TableType type, Catalog catalog) {
        return catalog.findInAnyCase(
                        raw, log -> log.state().tables().keySet().stream().anyMatch(has -> type == null || has == type))
                .map(log -> new Named(spelt, log, type));
    }
}
