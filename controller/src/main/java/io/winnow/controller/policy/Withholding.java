package io.winnow.controller.policy;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Skip.Standing;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.Quarantine;
import io.winnow.table.state.Segment;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The framework's own reasons to keep a segment out of a plan.
 *
 * @param claims the subtask that has each segment
 * @param replacements the open lineage entry that has each segment
 * @param othersRescale a pending rescale that another task type asked for
 */
public record Withholding(
        Map<String, String> claims,
        Map<String, String> replacements,
        Map<String, Quarantine> quarantined,
        Optional<Pattern> excluded,
        Optional<PendingRescale> othersRescale,
        Choice choice,
        Instant now) {
    public Candidate candidate(Segment segment, OptionalLong validRows, long tombstones) {
        return new Candidate(segment.info(), validRows, tombstones, reason(segment.info(), validRows));
    }

    private @Nullable Skip reason(SegmentInfo info, OptionalLong validRows) {
        String segment = info.name();
        String claim = claims.get(segment);
        if (claim != null) {
            return new Skip(
                    segment,
                    Standing.AWAITING,
                    "CLAIMED",
                    "Subtask " + claim + " has it as an input and has not finished.",
                    null);
        }
        String entry = replacements.get(segment);
        if (entry != null) {
            return new Skip(
                    segment,
                    Standing.SKIPPED,
                    "BEING_REPLACED",
                    "Lineage entry " + entry + " is to replace it, and has been neither ended nor reverted.",
                    null);
        }
        if (excluded.filter(pattern -> pattern.matcher(segment).matches()).isPresent()) {
            return new Skip(segment, Standing.SKIPPED, "EXCLUDED", "Its name matches excludeSegments.", null);
        }
        // With no valid row it only has to be dropped. That needs no minion, and undoes nobody's choice.
        if (validRows.equals(OptionalLong.of(0))) {
            return null;
        }
        if (othersRescale.isPresent()) {
            PendingRescale rescale = othersRescale.get();
            return new Skip(
                    segment,
                    Standing.SKIPPED,
                    "RESCALING",
                    "The table is being rescaled to %d partitions. The plan of %s tells what that waits for."
                            .formatted(rescale.partitions(), rescale.taskType()),
                    null);
        }
        Optional<Skip> unchosen = choice.reason(info);
        return unchosen.isPresent() ? unchosen.get() : quarantine(segment);
    }

    private @Nullable Skip quarantine(String segment) {
        Quarantine held = quarantined.get(segment);
        if (held == null || !held.holdsAt(now)) {
            return null;
        }
        String cause = "Subtask " + held.subtask() + " failed: " + held.error();
        return held.isDeadLetter()
                ? new Skip(
                        segment,
                        Standing.SKIPPED,
                        "DEAD_LETTER",
                        "It has failed " + held.failures() + " times and waits to be replayed. " + cause,
                        null)
                : new Skip(segment, Standing.SKIPPED, "QUARANTINED", cause, held.until());
    }
}
