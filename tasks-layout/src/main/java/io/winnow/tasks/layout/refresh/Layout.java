package io.winnow.tasks.layout.refresh;

import io.winnow.spi.data.Codec;
import io.winnow.spi.data.ColumnChange;
import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a table's segments should be like. A part that is null is not declared, and any segment meets it.
 *
 * @param releaseCuts whether no segment should remain marked as cut
 */
record Layout(
        TableInfo table,
        @Nullable Codec codec,
        @Nullable RowFilter filter,
        @Nullable RowOrder declaredOrder,
        @Nullable Cutting cutting,
        boolean releaseCuts) {
    private static final String ORDER = Marks.LAYOUT + "order";

    /** The order of the rows within a segment. */
    @Nullable
    RowOrder order() {
        String sorted = table.sortedColumn();
        return declaredOrder == null && sorted != null ? RowOrder.by(List.of(sorted)) : declaredOrder;
    }

    /** Whether segments that are written together get a range each, so that it matters which are. */
    boolean ordersAcrossSegments() {
        return declaredOrder != null
                || (cutting != null && !cutting.dimensions().isEmpty());
    }

    /** Empty if the segment has this layout. */
    List<Difference> differences(SegmentInfo segment) {
        List<Difference> found = new ArrayList<>();
        if (cutting != null) {
            found.addAll(cutting.differences(segment));
        }
        if (releases(segment)) {
            found.add(new Difference(RefreshSettings.RELEASE_CUTS.key(), "An earlier layout cut it (releaseCuts)."));
        }
        orderDifference(segment).ifPresent(found::add);
        found.addAll(encodingDifferences(segment));
        if (filter != null && !filter.wasAppliedTo(segment)) {
            found.add(new Difference(RefreshSettings.FILTER.key(), "This filter has not been applied to it."));
        }
        return found;
    }

    /** Those that only a new file can remove, whatever the rows are. */
    List<Difference> encodingDifferences(SegmentInfo segment) {
        List<Difference> found = new ArrayList<>();
        if (codec != null && !codec.equals(Codec.of(segment))) {
            found.add(Difference.of(
                    RefreshSettings.CODEC.key(),
                    codec.toString(),
                    Codec.of(segment).toString()));
        }
        for (ColumnChange change : table.changesSince(segment)) {
            found.add(new Difference(
                    "columns",
                    "Column %s was %s."
                            .formatted(change.column(), change.kind().name().toLowerCase(Locale.ROOT))));
        }
        return found;
    }

    Optional<Difference> orderDifference(SegmentInfo segment) {
        RowOrder order = order();
        String recorded = segment.metadata().getOrDefault(ORDER, "");
        String sortedBy = segment.metadata().getOrDefault(Marks.SORTED_BY, "");
        if (order == null || recorded.equals(order.toString()) || order.equals(RowOrder.by(List.of(sortedBy)))) {
            return Optional.empty();
        }
        return Optional.of(
                declaredOrder == null
                        ? Difference.of("sortedColumn", order.columns().get(0), sortedBy)
                        : Difference.of(RefreshSettings.ORDER_BY.key(), order.toString(), recorded));
    }

    boolean releases(SegmentInfo segment) {
        return releaseCuts && Cutting.hasCut(segment);
    }

    /** What a segment records of this layout, apart from its cut and from what the framework records. */
    Map<String, String> marks() {
        Map<String, String> marks = new HashMap<>();
        RowOrder order = order();
        if (order != null) {
            marks.put(ORDER, order.toString());
        }
        if (filter != null) {
            marks.putAll(filter.marks());
        }
        return marks;
    }
}
