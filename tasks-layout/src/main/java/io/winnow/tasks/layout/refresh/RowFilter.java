package io.winnow.tasks.layout.refresh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.data.SegmentInfo;
import java.util.Map;
import java.util.UUID;

/** @param condition which rows stay */
record RowFilter(RowPredicate.Sql condition) {
    /** Not a layout mark: it also holds for what any task makes of filtered segments alone. */
    private static final String APPLIED = "refresh.filter";

    boolean wasAppliedTo(SegmentInfo segment) {
        return fingerprint().equals(segment.metadata().get(APPLIED));
    }

    Map<String, String> marks() {
        return Map.of(APPLIED, fingerprint());
    }

    private String fingerprint() {
        return UUID.nameUUIDFromBytes(condition.expression().getBytes(UTF_8)).toString();
    }
}
