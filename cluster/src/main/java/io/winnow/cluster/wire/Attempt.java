package io.winnow.cluster.wire;

import static java.util.Objects.requireNonNull;

import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.commit.RowTally;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.validity.RowSources;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One try at a subtask. Only the attempt whose token the log holds can upload or commit. */
public record Attempt(SubtaskRef subtask, String token) {
    /** The attempts of one dispatch. */
    public record Start(List<Attempt> attempts, String dispatchId) {}

    /** Why one attempt of several cannot go on. */
    public record Refusal(Attempt attempt, ErrorCode code, String message) {
        public static Refusal of(Attempt attempt, WinnowException why) {
            return new Refusal(attempt, why.code(), why.getMessage());
        }

        public WinnowException exception() {
            return new WinnowException(code, message);
        }
    }

    /** One of the two is null. */
    public record Started(
            @Nullable Assignment assignment, @Nullable Refusal refusal) {
        public Assignment orThrow() {
            if (refusal != null) {
                throw refusal.exception();
            }
            return requireNonNull(assignment);
        }
    }

    /**
     * @param version servers must have folded this far before their bitmaps are used
     * @param waitedMs since the task was recorded, by the controller's clock
     * @param file the URI of the one to load, if that is the work; there are then no inputs
     */
    public record Assignment(
            String taskType,
            PartitionId partition,
            Schema schema,
            TableConfig config,
            long version,
            long waitedMs,
            Map<String, String> settings,
            Map<String, String> parameters,
            List<Segment> inputs,
            @Nullable PendingRescale rescale,
            @Nullable Offline offline,
            @Nullable String file) {
        public boolean hasKeys() {
            return config.upsert() != null;
        }
    }

    /** The OFFLINE table that a REALTIME table's rows may move to. Neither has keys. */
    public record Offline(TableRef table, TableConfig config) {}

    /** @param etaMs time left at the pace so far, once there is a pace */
    public record Progress(
            String stage, int percent, @Nullable Long etaMs) {}

    public record Heartbeat(Attempt attempt, Progress progress) {}

    public record Failure(Attempt attempt, String dispatchId, AttemptFailure cause) {}

    /** The result of an attempt whose inputs stay as they are, and gain these entries. */
    public record Unchanged(Attempt attempt, Map<String, String> inputMetadata, RowTally tally) {}

    /** An uploaded file, as the minion wrote it. */
    public record Upload(UUID id, int partition, long rows, long crc, Map<String, String> metadata) {}

    /**
     * @param sources of the outputs of an upsert table
     * @param offline the table that {@code offlineOutputs} were partitioned for, if there are any
     */
    public record Result(
            Attempt attempt,
            String namePrefix,
            List<Upload> outputs,
            RowSources sources,
            @Nullable TableRef offline,
            List<Upload> offlineOutputs,
            RowTally tally) {}
}
