package io.winnow.table.state;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.winnow.table.config.UpsertRules;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one commit means for one partition's fold. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Step.Rules.class, name = "rules"),
    @JsonSubTypes.Type(value = Step.Added.class, name = "added"),
    @JsonSubTypes.Type(value = Step.Moved.class, name = "moved"),
    @JsonSubTypes.Type(value = Step.Dropped.class, name = "dropped"),
    @JsonSubTypes.Type(value = Step.Abandoned.class, name = "abandoned")
})
public sealed interface Step {
    long version();

    /** The rules from here on. Without rules, every row is valid. */
    record Rules(long version, @Nullable UpsertRules rules) implements Step {}

    /** New rows, which compete for their keys in this order. */
    record Added(long version, List<Segment> segments) implements Step {}

    /** Copies, which take over their sources' keys. */
    record Moved(long version, List<String> inputs, List<Segment> outputs, String sourcesFile) implements Step {}

    /** The segment's file is lost. Wherever the journal or a snapshot has it, it counts as holding no valid row. */
    record Abandoned(long version, String segmentId) implements Step {
        public static Set<String> idsIn(List<Step> steps) {
            return steps.stream()
                    .flatMap(step -> step instanceof Abandoned lost ? Stream.of(lost.segmentId()) : Stream.empty())
                    .collect(Collectors.toSet());
        }
    }

    /** With their records, which a snapshot from before the drop needs and the table no longer has. */
    record Dropped(long version, List<Segment> segments) implements Step {
        public List<String> names() {
            return Segment.names(segments);
        }
    }
}
