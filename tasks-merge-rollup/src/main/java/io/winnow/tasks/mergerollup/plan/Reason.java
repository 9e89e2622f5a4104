package io.winnow.tasks.mergerollup.plan;

import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Skip.Standing;
import io.winnow.tasks.mergerollup.settings.Level;
import io.winnow.tasks.mergerollup.settings.LevelKeys;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Why a segment is left alone. The codes are public surface: programs match on them. */
record Reason(
        Standing standing,
        String code,
        String sentence,
        @Nullable Instant eligibleAt) {
    static final Reason NO_OFFLINE_TABLE = new Reason(
            Standing.SKIPPED,
            "NO_OFFLINE_TABLE",
            "Its rows have nowhere to go. Create an OFFLINE table of the same name, without upsertConfig.",
            null);
    static final Reason NO_TIME =
            new Reason(Standing.SKIPPED, "NO_TIME", "Its rows have no time, so they are in no bucket.", null);
    static final Reason SHOULD_NOT_MERGE =
            new Reason(Standing.SKIPPED, "SHOULD_NOT_MERGE", "Its metadata says shouldNotMerge=true.", null);

    /** @param passed the level before, if there is one */
    static Reason notDue(Level level, long bucket, @Nullable Level passed) {
        String sentence = "Its bucket ends at %s, and %s must pass after that."
                .formatted(level.buckets().start(bucket + 1), level.key(LevelKeys.BUFFER));
        return passed == null
                ? new Reason(Standing.SKIPPED, "TOO_YOUNG", sentence, level.dueAt(bucket))
                : new Reason(
                        Standing.COMPACTED,
                        "MERGED",
                        "It has passed level " + passed.name() + ". " + sentence,
                        level.dueAt(bucket));
    }

    static Reason merged(Level last) {
        return new Reason(Standing.COMPACTED, "MERGED", "It has passed the last level, " + last.name() + ".", null);
    }

    static Reason waitsFor(Piece other, Level level) {
        return other.stage() == Piece.Stage.BEHIND
                ? awaiting(
                        "LOWER_LEVEL_FIRST",
                        "Its bucket of level %s also holds %s, which has yet to pass a lower level."
                                .formatted(level.name(), other.name()))
                : awaiting("BUCKET_BUSY", "Its bucket also holds " + other.name() + ", which is not free in this run.");
    }

    static Reason bucketLimit(Level level) {
        return awaiting(
                "BUCKET_LIMIT",
                "This run has its %s buckets (%s).".formatted(level.maxBuckets(), level.key(LevelKeys.MAX_BUCKETS)));
    }

    static Reason taskLimit(long limit) {
        return awaiting(
                "TASK_LIMIT", "This run has its %s subtasks (%s).".formatted(limit, Choosing.MAX_SUBTASKS.key()));
    }

    private static Reason awaiting(String code, String sentence) {
        return new Reason(Standing.AWAITING, code, sentence, null);
    }

    Skip skip(String segment) {
        return new Skip(segment, standing, code, sentence, eligibleAt);
    }
}
