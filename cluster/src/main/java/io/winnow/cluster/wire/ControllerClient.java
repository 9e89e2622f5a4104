package io.winnow.cluster.wire;

import io.winnow.cluster.files.StagedFile;
import io.winnow.cluster.http.Calls;
import io.winnow.cluster.http.Leader;
import io.winnow.cluster.http.ReadRate;
import io.winnow.cluster.http.Transport;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import io.winnow.table.validity.SparseSnapshot;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What servers and minions ask of the leading controller. It is also their only way to the deep store. */
public final class ControllerClient implements AttemptCalls {
    private static final Logger LOG = LoggerFactory.getLogger(ControllerClient.class);

    private final Supplier<Leader> leader;
    private final Calls calls;

    public ControllerClient(Transport transport, Supplier<Leader> leader) {
        this.calls = new Calls(transport, Duration.ofSeconds(30), leader);
        this.leader = leader;
    }

    /** Those of the partitions that have steps to fold or a snapshot to write. */
    public List<PartitionId> behind(List<Feed.Position> positions) {
        return List.of(calls.post(uri("/partitions/behind"), positions, PartitionId[].class));
    }

    public Feed feed(Feed.Position position) {
        return calls.post(uri("/partitions/feed"), position, Feed.class);
    }

    /** Returns once this snapshot, or a newer one, is durable. */
    public void store(SparseSnapshot snapshot) {
        calls.post(uri("/partitions/snapshot"), snapshot);
    }

    /** Whether every live segment of the partition has its CRC in the deep store. */
    public boolean isSound(PartitionId partition) {
        return calls.postAndWait(uri("/partitions/sound"), partition, Boolean.class);
    }

    /** Has the controller repair the deep store's file, or record that it cannot. The caller goes on either way. */
    public void reportDamage(PartitionId partition, Segment segment) {
        try {
            calls.postAndWait(uri("/partitions/damaged", "id", segment.id()), partition, Boolean.class);
        } catch (WinnowException e) {
            LOG.warn("Cannot have {} repaired: {}", segment.file(), e.getMessage());
        }
    }

    public byte[] read(String key) {
        return calls.read(uri("/files", "key", key));
    }

    public void download(String key, Path file, ReadRate rate) {
        calls.download(uri("/files", "key", key), file, rate);
    }

    @Override
    public List<Attempt.Started> start(Attempt.Start start) {
        return List.of(calls.post(uri("/attempts/start"), start, Attempt.Started[].class));
    }

    @Override
    public List<Attempt.Refusal> heartbeat(List<Attempt.Heartbeat> heartbeats) {
        return List.of(calls.post(uri("/attempts/heartbeat"), heartbeats, Attempt.Refusal[].class));
    }

    @Override
    public List<Attempt.Refusal> commitUnchanged(List<Attempt.Unchanged> results) {
        return List.of(calls.postAndWait(uri("/attempts/unchanged"), results, Attempt.Refusal[].class));
    }

    public void upload(Attempt attempt, UUID id, Path file) {
        calls.upload(URI.create(uriOf(attempt, "/attempts/upload") + "&id=" + id), file);
    }

    /** @param result the JSON of an {@link Attempt.Result}, whose row sources may not fit in the heap */
    public void commit(Path result) {
        calls.postJsonFile(uri("/attempts/commit"), result);
    }

    /** The file that the attempt is to load. */
    public void downloadInput(Attempt attempt, Path file, ReadRate rate) {
        calls.download(uriOf(attempt, "/loads/input"), file, rate);
    }

    public void commit(StagedFile staged, List<Path> segments) {
        calls.upload(uri("/loads/commit"), staged, segments);
    }

    @Override
    public void fail(Attempt.Failure failure) {
        calls.post(uri("/attempts/fail"), failure);
    }

    private URI uriOf(Attempt attempt, String path) {
        SubtaskRef subtask = attempt.subtask();
        return uri(
                path,
                "table",
                subtask.rawTableName(),
                "task",
                subtask.taskId(),
                "index",
                subtask.index(),
                "token",
                attempt.token());
    }

    private URI uri(String path, Object... query) {
        return Calls.uri(leader.get().url(), "/internal" + path, query);
    }
}
