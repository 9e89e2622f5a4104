package io.winnow.query.sql;

import io.winnow.query.Engine;
import io.winnow.query.SegmentView;
import io.winnow.query.SqlText;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Sql;
import io.winnow.table.config.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Gives each name in a query its meaning. */
final class TableViews {
    private TableViews() {}

    static void define(Messages.Parsed query, List<Messages.Table> tables, Engine engine) throws IOException {
        for (Messages.Table table : tables) {
            engine.execute("CREATE VIEW %s AS %s".formatted(Sql.quote(table.name()), rowsOf(table)));
        }
        // Outside the WITH that defines it, DuckDB would take such a name for a file or for a view of its catalog.
        for (String name : query.tables()) {
            engine.execute("CREATE VIEW IF NOT EXISTS %s AS SELECT 1 WHERE error(%s)"
                    .formatted(Sql.quote(name), SqlText.string("There is no table " + name + ".")));
        }
    }

    /** Only the files that are partly chosen pay for a bitmap. */
    private static String rowsOf(Messages.Table table) throws IOException {
        List<Column> columns = table.fields().stream().map(Field::column).toList();
        List<String> selects = new ArrayList<>();
        for (List<SegmentView.Part> parts : table.parts().stream()
                .collect(Collectors.partitioningBy(part -> part.chosen().getLongCardinality() == part.rows()))
                .values()) {
            if (!parts.isEmpty()) {
                selects.add("SELECT * EXCLUDE (%s) FROM (%s)"
                        .formatted(Sql.SOURCE, new SegmentView(columns, parts).select()));
            }
        }
        return selects.isEmpty()
                ? columns.stream()
                        .map(column -> SqlText.literal(column, null) + " AS " + Sql.quote(column.name()))
                        .collect(Collectors.joining(", ", "SELECT ", " WHERE false"))
                : String.join(" UNION ALL ", selects);
    }
}
