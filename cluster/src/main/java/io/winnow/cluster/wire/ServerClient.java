package io.winnow.cluster.wire;

import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.helix.Routing;
import io.winnow.cluster.helix.Routing.Endpoint;
import io.winnow.cluster.http.Calls;
import io.winnow.cluster.http.ReadRate;
import io.winnow.cluster.http.Transport;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.validity.SparseSnapshot;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** What controllers and minions ask of servers. Any replica will do, so one that failed lately is asked last. */
public final class ServerClient {
    private static final Duration SUSPICION = Duration.ofMinutes(1);

    private final Routing routing;
    private final Calls calls;
    private final Map<URI, Long> failedAtNanos = new ConcurrentHashMap<>();

    public ServerClient(Transport transport, Routing routing, Duration timeout) {
        this.routing = routing;
        this.calls = new Calls(transport, timeout);
    }

    /** The online replicas of each partition, in the order in which to ask them. */
    public Map<Integer, List<Endpoint>> replicas(TableRef table) {
        failedAtNanos.values().removeIf(failedAt -> Ambient.nanoTime() - failedAt > SUSPICION.toNanos());
        Map<URI, Long> failures = Map.copyOf(failedAtNanos);
        Map<Integer, List<Endpoint>> replicas = new HashMap<>(routing.replicas(table));
        replicas.replaceAll((partition, endpoints) -> endpoints.stream()
                .sorted(Comparator.comparingLong(endpoint -> failures.getOrDefault(endpoint.url(), Long.MIN_VALUE)))
                .toList());
        return replicas;
    }

    /** The first answer from any replica. If all fail, the error is retryable unless none of theirs is. */
    public <T> T askAny(PartitionId partition, List<Endpoint> replicas, Function<Endpoint, T> question) {
        if (replicas.isEmpty()) {
            throw new WinnowException(
                    ErrorCode.NOT_READY, "No server has " + partition + " online. Start one, or try again.");
        }
        List<String> reasons = new ArrayList<>();
        ErrorCode code = ErrorCode.NOT_READY;
        for (Endpoint replica : replicas) {
            try {
                return question.apply(replica);
            } catch (WinnowException e) {
                code = reasons.isEmpty() || !code.retryable() ? e.code() : code;
                reasons.add(replica.instanceId() + ": " + e.getMessage());
            }
        }
        throw new WinnowException(code, String.join(" ", reasons));
    }

    public <T> T askAny(PartitionId partition, Function<Endpoint, T> question) {
        return askAny(partition, replicas(partition.table()).getOrDefault(partition.partition(), List.of()), question);
    }

    /** The partition's bitmaps at exactly this version. */
    public SparseSnapshot validity(Endpoint server, PartitionId partition, long version) {
        return watch(
                server,
                () -> calls.post(
                        Calls.uri(server.url(), "/internal/validity", "version", version),
                        partition,
                        SparseSnapshot.class));
    }

    public KeyLookup.Answer holders(Endpoint server, KeyLookup lookup) {
        return watch(
                server, () -> calls.post(Calls.uri(server.url(), "/internal/holders"), lookup, KeyLookup.Answer.class));
    }

    /** Segments that the server does not have are left out. */
    public List<ValidDocIds.Counts> counts(
            Endpoint server, TableRef table, List<String> segments, ValidDocIds.Type type, long minVersion) {
        URI uri = about(server, table, Calls.path("tables", table.name(), "validDocIdsMetadata"), type, minVersion);
        return watch(
                server, () -> List.of(calls.post(uri, new ValidDocIds.Request(segments), ValidDocIds.Counts[].class)));
    }

    public ValidDocIds.Bitmap bitmap(
            Endpoint server, PartitionId partition, String segment, ValidDocIds.Type type, long minVersion) {
        TableRef table = partition.table();
        URI uri = URI.create(about(
                        server,
                        table,
                        Calls.path("segments", table.name(), segment, "validDocIdsBitmap"),
                        type,
                        minVersion)
                + "&partition=" + partition.partition());
        return watch(server, () -> calls.get(uri, ValidDocIds.Bitmap.class));
    }

    public List<String> absentServers() {
        return routing.absentServers();
    }

    public List<Endpoint> everyServer() {
        return routing.servers();
    }

    /** The server's own copy, unchecked. It need not have the partition online. */
    public Path download(Endpoint server, PartitionId partition, Segment segment, Path file, ReadRate rate) {
        URI uri = Calls.uri(
                server.url(), "/internal/copies", "partition", HelixNames.partition(partition), "id", segment.id());
        return watch(server, () -> {
            calls.download(uri, file, rate);
            return file;
        });
    }

    private static URI about(Endpoint server, TableRef table, String path, ValidDocIds.Type type, long minVersion) {
        return Calls.uri(server.url(), path, "validDocIdsType", type, "tableId", table.id(), "minVersion", minVersion);
    }

    private <T> T watch(Endpoint server, Supplier<T> call) {
        try {
            return call.get();
        } catch (WinnowException e) {
            if (e.code().retryable()) {
                failedAtNanos.put(server.url(), Ambient.nanoTime());
            }
            throw e;
        }
    }
}
