package io.winnow.tasks.layout.refresh;

import io.winnow.spi.data.SegmentInfo;
import java.util.List;
import java.util.stream.Stream;

/**
 * A segment that the plan may use.
 *
 * @param rows the valid ones
 * @param differences from the layout
 */
record Member(SegmentInfo segment, long rows, List<Difference> differences) {
    static long rows(List<Member> members) {
        return members.stream().mapToLong(Member::rows).sum();
    }

    Member with(Difference another) {
        return new Member(
                segment,
                rows,
                Stream.concat(differences.stream(), Stream.of(another)).toList());
    }
}
