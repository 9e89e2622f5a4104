package io.winnow.server;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.access.Needs;
import io.winnow.cluster.access.Right;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.http.Params;
import io.winnow.cluster.wire.KeyLookup;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.cluster.wire.ValidDocIds;
import io.winnow.server.fold.Validity;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.state.Segment;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.SparseSnapshot;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server's routes. Callers that know them give {@code tableId}, {@code partition} and {@code minVersion}; users need none. */
@Path("/")
@Tag(name = "Segments")
@Produces(MediaType.APPLICATION_JSON)
public final class ValidDocIdsResource {
    private final String instanceId;
    private final Replicas replicas;

    private record Held(Replica replica, SegmentValidity validity) {}

    private record Answer(List<Held> found, @Nullable WinnowException failure) {}

    ValidDocIdsResource(String instanceId, Replicas replicas) {
        this.instanceId = instanceId;
        this.replicas = replicas;
    }

    @Operation(summary = "Count the valid rows of the named segments, or of all on this server")
    @Needs(Right.READ)
    @POST
    @Path("tables/{table}/validDocIdsMetadata")
    public List<ValidDocIds.Counts> counts(
            @PathParam("table") String table,
            @QueryParam("validDocIdsType") @Nullable String typeText,
            @QueryParam("tableId") @Nullable String tableId,
            @QueryParam("minVersion") @Nullable String minVersion,
            byte[] body)
            throws IOException {
        ValidDocIds.Type type = ValidDocIds.Type.ofParameter(typeText);
        ValidDocIds.Request request = body.length == 0 ? null : Json.MAPPER.readValue(body, ValidDocIds.Request.class);
        return find(online(table, tableId), minVersion, type, request == null ? null : request.segments()).stream()
                .map(held -> counts(held.validity(), type))
                .toList();
    }

    @Operation(
            summary = "Get a segment's validDocIds",
            description = "The bitmap is base64 of Roaring's portable form.")
    @GET
    @Path("segments/{table}/{segment}/validDocIdsBitmap")
    public ValidDocIds.Bitmap bitmap(
            @PathParam("table") String table,
            @PathParam("segment") String segment,
            @QueryParam("validDocIdsType") @Nullable String typeText,
            @QueryParam("tableId") @Nullable String tableId,
            @QueryParam("partition") @Nullable String partitionText,
            @QueryParam("minVersion") @Nullable String minVersion) {
        ValidDocIds.Type type = ValidDocIds.Type.ofParameter(typeText);
        Optional<Long> partition = Params.number("partition", partitionText, 0, Integer.MAX_VALUE);
        List<Replica> partitions = online(table, tableId).stream()
                .filter(replica ->
                        partition.isEmpty() || partition.get() == replica.id().partition())
                .toList();
        if (partitions.isEmpty()) {
            throw new WinnowException(
                    ErrorCode.NOT_READY, "This server does not have that partition of " + table + " online.");
        }
        SegmentValidity validity = one(partitions, minVersion, type, segment).validity();
        return new ValidDocIds.Bitmap(
                segment,
                Long.toString(validity.segment().crc()),
                type,
                type.of(validity),
                validity.tombstones(),
                instanceId,
                ValidDocIds.GOOD);
    }

    @Operation(summary = "Download this server's copy of a segment")
    @GET
    @Path("segments/{table}/{segment}")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public InputStream download(@PathParam("table") String table, @PathParam("segment") String segment)
            throws IOException {
        Held held = one(online(table, null), null, ValidDocIds.Type.IN_MEMORY, segment);
        return open(held.replica().copyOf(held.validity().segment()));
    }

    @GET
    @Path("internal/copies")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public InputStream copy(@QueryParam("partition") String partition, @QueryParam("id") UUID segmentId)
            throws IOException {
        return open(replicas.copyOf(HelixNames.partitionOf(partition), segmentId));
    }

    @POST
    @Path("internal/validity")
    public SparseSnapshot validity(@QueryParam("version") long version, PartitionId partition) {
        return SparseSnapshot.of(replicas.get(partition).at(version));
    }

    @POST
    @Path("internal/holders")
    public KeyLookup.Answer holders(KeyLookup lookup) {
        return replicas.get(lookup.partition()).holders(lookup);
    }

    private static InputStream open(java.nio.file.Path copy) throws IOException {
        try {
            return Files.newInputStream(copy);
        } catch (NoSuchFileException e) {
            throw new WinnowException(ErrorCode.NOT_FOUND, "This server has no copy of the segment.", e);
        }
    }

    private List<Replica> online(String table, @Nullable String tableId) {
        List<Replica> partitions = replicas.ofTable(table, tableId);
        if (partitions.isEmpty()) {
            throw new WinnowException(
                    tableId == null ? ErrorCode.NOT_FOUND : ErrorCode.NOT_READY,
                    "This server has no partition of " + table + " online.");
        }
        return partitions;
    }

    private Held one(List<Replica> partitions, @Nullable String minVersion, ValidDocIds.Type type, String segment) {
        return find(partitions, minVersion, type, List.of(segment)).stream()
                .findFirst()
                .orElseThrow(
                        () -> new WinnowException(ErrorCode.NOT_FOUND, "This server has no segment " + segment + "."));
    }

    /** One partition that cannot answer does not silence the others, but it explains an answer that would be empty. */
    private List<Held> find(
            List<Replica> partitions,
            @Nullable String minVersionText,
            ValidDocIds.Type type,
            @Nullable List<String> names) {
        long minVersion =
                Params.number("minVersion", minVersionText, 0, Long.MAX_VALUE).orElse(0L);
        List<Held> found = new ArrayList<>();
        WinnowException failure = null;
        for (Answer answer : replicas.askEach(partitions, replica -> ask(replica, minVersion, type, names))) {
            found.addAll(answer.found());
            failure = answer.failure() == null ? failure : answer.failure();
        }
        if (failure != null && found.isEmpty()) {
            throw failure;
        }
        return found;
    }

    private static Answer ask(Replica replica, long minVersion, ValidDocIds.Type type, @Nullable List<String> names) {
        try {
            List<SegmentValidity> chosen = choose(replica.latest(minVersion), names);
            if (!chosen.isEmpty() && type.isDurable()) {
                chosen = choose(replica.durable(minVersion), names);
            }
            return new Answer(
                    chosen.stream().map(validity -> new Held(replica, validity)).toList(), null);
        } catch (WinnowException e) {
            return new Answer(List.of(), e);
        }
    }

    private static List<SegmentValidity> choose(Validity validity, @Nullable List<String> names) {
        return names == null
                ? List.copyOf(validity.segments().values())
                : names.stream()
                        .filter(Objects::nonNull)
                        .flatMap(name -> Stream.ofNullable(validity.segments().get(name)))
                        .toList();
    }

    private ValidDocIds.Counts counts(SegmentValidity validity, ValidDocIds.Type type) {
        Segment segment = validity.segment();
        long valid = type.of(validity).getLongCardinality();
        return new ValidDocIds.Counts(
                segment.name(),
                segment.rows(),
                valid,
                segment.rows() - valid,
                validity.tombstones().getLongCardinality(),
                Long.toString(segment.crc()),
                type,
                segment.bytes(),
                segment.committedAt().toEpochMilli(),
                instanceId,
                ValidDocIds.GOOD);
    }
}
