package io.winnow.tasks.layout.refresh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Sql;
import java.util.Map;
import java.util.UUID;

/** @param condition which rows stay, in SQL that the controller has checked to be one expression */
record RowFilter(String condition) {
    /** Not a layout mark: it holds for a merge of filtered segments too, and a rollup's sums are not filtered anew. */
    private static final String APPLIED = "refresh.filter";

    /** The rows that must go. Without its tombstone, a deleted key would accept a late, older row. */
    String rejected(TableInfo table) {
        // The line break ends a comment.
        String fails = "(" + condition + "\n) IS NOT TRUE";
        String deleted = table.deleteColumn();
        return deleted == null
                ? fails
                : fails + " AND (" + isDelete(table.column(deleted).orElseThrow()) + ") IS NOT TRUE";
    }

    /** As the servers read the column: true in any case, "1", or a number that is 1 as a 32-bit integer. */
    private static String isDelete(Column column) {
        return (switch (column.type()) {
                    case BOOLEAN -> "%s";
                    case STRING -> "lower(%s) IN ('true', '1')";
                    case FLOAT, DOUBLE -> "trunc(%s) = 1";
                    default -> "trunc(%s)::HUGEINT & 4294967295 = 1";
                })
                .formatted(Sql.quote(column.name()));
    }

    boolean wasAppliedTo(SegmentInfo segment) {
        return fingerprint().equals(segment.metadata().get(APPLIED));
    }

    Map<String, String> marks() {
        return Map.of(APPLIED, fingerprint());
    }

    private String fingerprint() {
        return UUID.nameUUIDFromBytes(condition.getBytes(UTF_8)).toString();
    }
}
