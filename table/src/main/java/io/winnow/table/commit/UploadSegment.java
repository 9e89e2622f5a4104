package io.winnow.table.commit;

import io.winnow.spi.data.TableType;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts a file into a table without keys, under a name that its client chose. Sending it again changes nothing.
 *
 * @param entryId for the lineage entry, if it replaces a segment of its name
 */
public record UploadSegment(
        TableRef ref, String name, StoredSegment file, CustomMap custom, Conditions conditions, String entryId)
        implements Decision {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,254}");
    private static final Set<String> ROUTES =
            Set.of("lineage", "startReplaceSegments", "endReplaceSegments", "revertReplaceSegments");

    /**
     * What the client expects of a segment that has the name already.
     *
     * @param crc the one that it must have
     */
    public record Conditions(
            boolean mayExist, boolean mustExist, @Nullable Long crc) {
        public static final Conditions NONE = new Conditions(true, false, null);

        private void check(String name, @Nullable Segment present) {
            if (present == null && mustExist) {
                throw new WinnowException(
                        ErrorCode.SEGMENT_GONE,
                        "There is no segment " + name + " to refresh. Leave out REFRESH_ONLY to add it.");
            }
            if (present != null && !mayExist) {
                throw new WinnowException(
                        ErrorCode.ALREADY_EXISTS,
                        "Segment " + name
                                + " exists with other content. Choose another name, or set allowRefresh=true.");
            }
            if (crc != null && (present == null || present.crc() != crc)) {
                throw new WinnowException(
                        ErrorCode.PRECONDITION_FAILED,
                        "If-Match expects segment %s to have CRC %d, but %s. List and download the segments again."
                                .formatted(name, crc, present == null ? "there is none" : "it has " + present.crc()));
            }
        }
    }

    /** A name goes into URLs, headers and comma-separated lists. */
    public static String checkName(String name) {
        if (!NAME.matcher(name).matches() || ROUTES.contains(name)) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    "\"%s\" cannot name a segment. Use up to 255 ASCII letters, digits, _, . and -, starting with a letter or digit, and not the name of a route."
                            .formatted(name));
        }
        return name;
    }

    /** The table, provided that it takes uploads. */
    public static TableState target(LogState state, TableRef ref) {
        TableState table = Checks.sameTable(state, ref);
        if (table.isUpsert()) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    "%s is an upsert table, whose segments cannot be uploaded or replaced. Send new rows to POST /tables/%1$s/rows, and they supersede the old ones."
                            .formatted(table.name()));
        }
        return table;
    }

    @Override
    public List<Change> decide(LogState state, Instant now) {
        TableState table = target(state, ref);
        TableType type = ref.name().type();
        LineageEntry open = table.lineage().expecting(name).orElse(null);
        Segment present = open != null
                ? open.hidden().get(name)
                : Optional.ofNullable(table.segments().get(name))
                        .map(LiveSegment::segment)
                        .orElse(null);
        Segment segment = file.named(name, state.nextSequence(file.partition()), table, state, now)
                .withMetadata(custom.applied(file.metadata(), present));
        if (present != null && present.epoch() == table.epoch() && isRepeat(segment, present)) {
            return List.of();
        }
        conditions.check(name, present);
        Checks.aboveFloor(state, file.file());
        if (open != null) {
            // It is not divided for any rescale that is pending at the end, and that rescale will see to it.
            return List.of(new Change.AnnotateUpload(type, open.id(), segment.undivided()));
        }
        Checks.dividedForRescale(table, List.of(file));
        if (present != null) {
            Checks.notBeingReplaced(table.lineage().claims(), name);
            return List.of(new Change.Swap(type, entryId, List.of(name), List.of(segment), null));
        }
        return isMergedAlready(state, table, segment)
                ? List.of()
                : List.of(new Change.Append(type, List.of(segment), Map.of()));
    }

    /** A name may be free only because an entry took its segment away, and then a late upload would double rows. */
    private boolean isMergedAlready(LogState state, TableState table, Segment segment) {
        LineageEntry last = table.lineage().entries().values().stream()
                .filter(entry -> entry.from().contains(name) || entry.to().contains(name))
                .max(Comparator.comparingLong(LineageEntry::version))
                .orElse(null);
        if (last == null || (last.from().contains(name) && last.to().contains(name))) {
            return false;
        }
        if (last.state() == LineageEntry.State.REVERTED && last.to().contains(name)) {
            throw Checks.refused(
                    "Segment " + name + " belongs to lineage entry " + last.id() + ", which was reverted",
                    "Start the replacement again, or choose another name");
        }
        Segment replaced = last.hidden().get(name);
        if (replaced == null) {
            return false;
        }
        Descendants descendants = Descendants.of(replaced, state);
        if (descendants.live() == 0 && descendants.dropped() > 0) {
            return false;
        }
        if (descendants.dropped() == 0 && last.subtask() != null && isRepeat(segment, replaced)) {
            return true;
        }
        throw new WinnowException(
                ErrorCode.ALREADY_EXISTS,
                "Lineage entry %s has replaced a segment %s, so this upload could double its rows. Revert that entry first, or choose another name if these are other rows."
                        .formatted(last.id(), name));
    }

    private static boolean isRepeat(Segment sent, Segment earlier) {
        return sent.crc() == earlier.crc()
                && sent.bytes() == earlier.bytes()
                && CustomMap.of(sent).equals(CustomMap.of(earlier));
    }
}
