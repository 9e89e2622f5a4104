package io.winnow.cluster.wire;

import io.winnow.cluster.http.Params;
import io.winnow.table.validity.SegmentValidity;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Pinot's shapes for a segment's valid rows. */
public final class ValidDocIds {
    /** The only status in an answer: a server that is still loading answers 503. */
    public static final String GOOD = "GOOD";

    private ValidDocIds() {}

    public enum Type {
        SNAPSHOT,
        SNAPSHOT_WITH_DELETE,
        IN_MEMORY,
        IN_MEMORY_WITH_DELETE;

        /** Any case; absent means {@link #SNAPSHOT}. */
        public static Type ofParameter(@Nullable String text) {
            return Params.choice("validDocIdsType", text, Type.class).orElse(SNAPSHOT);
        }

        public boolean isDurable() {
            return this == SNAPSHOT || this == SNAPSHOT_WITH_DELETE;
        }

        public RoaringBitmap of(SegmentValidity validity) {
            return this == SNAPSHOT || this == IN_MEMORY ? validity.valid() : validity.visible();
        }
    }

    /** @param segments null for all */
    public record Request(@Nullable List<String> segments) {}

    public record Counts(
            String segmentName,
            long totalDocs,
            long totalValidDocs,
            long totalInvalidDocs,
            long totalTombstones,
            String segmentCrc,
            Type validDocIdsType,
            long segmentSizeInBytes,
            long segmentCreationTimeMillis,
            String instanceId,
            String serverStatus) {}

    public record Bitmap(
            String segmentName,
            String segmentCrc,
            Type validDocIdsType,
            RoaringBitmap bitmap,
            RoaringBitmap tombstones,
            String instanceId,
            String serverStatus) {}
}
