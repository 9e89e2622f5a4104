package io.winnow.stream;

import io.winnow.table.json.StoredFormat;
import org.jspecify.annotations.Nullable;

/**
 * A message that could not be decoded, or that has a row which the table refused. This is a stored format.
 *
 * @param partition null, as all else about the message is, for a row that was refused only when merged with its key's
 * @param timestampMs the message's own
 */
@SuppressWarnings("ArrayRecordComponent")
public record RejectedMessage(
        String topic,
        @Nullable Integer partition,
        @Nullable Long offset,
        @Nullable Long timestampMs,
        byte @Nullable [] key,
        byte @Nullable [] value,
        String reason) {
    /** Those of one batch, in the order in which they were read. */
    public static final StoredFormat<RejectedMessage[]> FORMAT =
            new StoredFormat<>("rejected", 1, RejectedMessage[].class);

    public long size() {
        return (key == null ? 0L : key.length) + (value == null ? 0L : value.length);
    }
}
