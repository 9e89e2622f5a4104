package io.winnow.table.commit;

import static io.winnow.table.state.LineageEntry.State.COMPLETED;
import static io.winnow.table.state.LineageEntry.State.IN_PROGRESS;
import static io.winnow.table.state.LineageEntry.State.REVERTED;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Lineage;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A client's swap of segments: it is announced, its outputs are uploaded unseen, and one commit ends it. */
public record ReplaceSteps(TableRef ref) {
    /** What a client wants to swap. */
    public record Request(List<String> from, List<String> to) {
        public Request {
            from = from.stream().distinct().toList();
            to = to.stream().distinct().map(UploadSegment::checkName).toList();
            if (from.isEmpty() && to.isEmpty()) {
                throw new WinnowException(
                        ErrorCode.INVALID_REQUEST, "Name at least one segment in segmentsFrom or segmentsTo.");
            }
        }

        /** The open entry that is for this very swap. */
        public Optional<LineageEntry> entryIn(TableState table) {
            return table.lineage().in(IN_PROGRESS).stream()
                    .filter(entry -> entry.from().equals(from) && entry.to().equals(to))
                    .findAny();
        }

        private boolean overlaps(LineageEntry entry) {
            return !Collections.disjoint(Set.copyOf(from), entry.from())
                    || !Collections.disjoint(Set.copyOf(to), entry.to());
        }
    }

    /** Claims the inputs and reserves the outputs' names. A repeat changes nothing. */
    public Decision start(String id, Request request) {
        return (state, now) -> {
            TableState table = UploadSegment.target(state, ref);
            if (request.entryIn(table).isPresent()) {
                return List.of();
            }
            List<LineageEntry> others = overlapping(table, request);
            if (!others.isEmpty()) {
                throw new WinnowException(
                        ErrorCode.IN_USE,
                        "Lineage entry %s is in progress on some of these segments. End it, or add forceCleanup=true to revert it."
                                .formatted(others.get(0).id()));
            }
            return List.of(announcement(state, table, id, request));
        };
    }

    /** As {@link #start}, but reverts the open entries that are in the way. */
    public Decision restart(String id, Request request) {
        return (state, now) -> {
            TableState table = UploadSegment.target(state, ref);
            List<Change> changes = new ArrayList<>(reverting(overlapping(table, request)));
            changes.add(announcement(state, table, id, request));
            return changes;
        };
    }

    /**
     * Swaps. A repeat changes nothing.
     *
     * @param only those of the announced outputs that are wanted; empty for all
     * @param keepMs a shorter grace period for the inputs' files
     */
    public Decision end(String id, List<String> only, @Nullable Long keepMs) {
        return (state, now) -> {
            TableState table = Checks.sameTable(state, ref);
            LineageEntry entry = table.lineageEntry(id);
            if (entry.state() == COMPLETED) {
                return List.of();
            }
            if (entry.state() == REVERTED) {
                throw Checks.refused(
                        "Lineage entry " + id + " was reverted, on request or after a day without an upload",
                        "Start the replacement again");
            }
            entry.from().forEach(name -> checkStillThere(table, entry, name));
            Sequences sequences = new Sequences(state);
            List<Segment> outputs = (only.isEmpty() ? entry.to() : only)
                    .stream()
                            .distinct()
                            .map(name -> upload(table, entry, name))
                            .map(upload -> StoredSegment.of(upload)
                                    .named(upload.name(), sequences.next(upload.partition()), table, state, now))
                            .toList();
            return List.of(new Change.Swap(ref.name().type(), id, entry.from(), outputs, keepMs));
        };
    }

    /** Reverts the open entries whose clients have gone silent, and so frees their inputs. */
    public Decision revertAbandoned() {
        return (state, now) -> reverting(Checks.sameTable(state, ref).lineage().in(IN_PROGRESS).stream()
                .filter(entry -> entry.at().plus(Lineage.PATIENCE).isBefore(now))
                .toList());
    }

    private List<Change> reverting(List<LineageEntry> entries) {
        return entries.stream()
                .<Change>map(entry -> new Change.Revert(ref.name().type(), entry.id()))
                .toList();
    }

    private static List<LineageEntry> overlapping(TableState table, Request request) {
        return table.lineage().in(IN_PROGRESS).stream()
                .filter(request::overlaps)
                .toList();
    }

    private Change announcement(LogState state, TableState table, String id, Request request) {
        Checks.noRescalePending(table);
        Map<String, String> claims = state.claims(ref);
        for (String name : request.from()) {
            String subtask = claims.get(table.segment(name).segment().name());
            if (subtask != null) {
                throw new WinnowException(
                        ErrorCode.IN_USE,
                        "Subtask %s has segment %s as an input. Cancel its task, or wait for it and list the segments again."
                                .formatted(subtask, name));
            }
        }
        request.to().forEach(name -> checkFree(table, name));
        return new Change.AnnotateReplacement(ref.name().type(), id, request.from(), request.to());
    }

    private static void checkFree(TableState table, String name) {
        if (table.segments().containsKey(name)) {
            throw new WinnowException(
                    ErrorCode.ALREADY_EXISTS,
                    "Table %s already has a segment %s. Start a replacement with new names in segmentsTo."
                            .formatted(table.name(), name));
        }
    }

    private static void checkStillThere(TableState table, LineageEntry entry, String name) {
        LiveSegment live = table.segments().get(name);
        if (live == null || Math.max(live.segment().version(), live.rewrittenAt()) > entry.version()) {
            throw Checks.refused(
                    "Segment " + name + " was deleted after the replacement began",
                    "Start again without it, with forceCleanup=true");
        }
    }

    private static Segment upload(TableState table, LineageEntry entry, String name) {
        Segment upload = entry.hidden().get(name);
        if (upload == null && !entry.to().contains(name)) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    "Segment %s is not one that lineage entry %s announced. Leave it out of segmentsTo."
                            .formatted(name, entry.id()));
        }
        if (upload == null) {
            throw Checks.refused(
                    "Segment " + name + " has not been uploaded",
                    "Upload it, or list only the uploaded ones in the body's segmentsTo");
        }
        if (upload.epoch() != table.epoch()) {
            throw Checks.refused("The table was rescaled after segment " + name + " was uploaded", "Upload it again");
        }
        checkFree(table, name);
        return upload;
    }
}
