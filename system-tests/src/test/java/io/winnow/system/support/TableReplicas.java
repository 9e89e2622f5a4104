package io.winnow.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.HookedStore.Moment;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** What each server holds of a table that has one partition on all of them. */
public record TableReplicas(TestCluster cluster, TestTable table) {
    /** A replica that is stuck in the middle of its log, and the one that is not. */
    public record Pause(TestServer lagging, TestServer current, Gate download, Gate snapshots) {}

    /** The valid doc ids of each segment, as the server has them now. It is not asked to catch up. */
    public Map<String, List<Integer>> bitmapsNow(TestServer server) {
        Map<String, List<Integer>> bitmaps = new TreeMap<>();
        counts(server, "")
                .json()
                .findValuesAsText("segmentName")
                .forEach(name -> bitmaps.put(name, bitmap(server, name)));
        return bitmaps;
    }

    /** Waits until all replicas have folded the whole log, and fails the test unless their bitmaps are then equal. */
    public Map<String, List<Integer>> agreedBitmaps() {
        long version = cluster.api()
                .getWhenReady(table.path() + "/files")
                .json()
                .get("version")
                .asLong();
        List<Map<String, List<Integer>>> all = new ArrayList<>();
        for (TestServer server : cluster.servers()) {
            Api.waitFor(server.id() + " to reach version " + version)
                    .until(() -> counts(server, "&minVersion=" + version).status() == 200);
            all.add(bitmapsNow(server));
        }
        assertThat(all).as("the replicas' bitmaps").containsOnly(all.get(0));
        return all.get(0);
    }

    /** The visible rows when no other server gives the controller an answer. */
    public List<String> visibleBy(TestServer chosen) throws IOException {
        for (TestServer server : cluster.servers()) {
            if (server != chosen) {
                server.behindProxy(Proxy.Rule.refusing("/internal/validity"));
            }
        }
        List<String> rows = table.visible();
        cluster.servers().forEach(TestServer::removeProxy);
        return rows;
    }

    /**
     * Appends the rows, and stalls the replica that is first to fetch them. New snapshots are held too, so the log
     * keeps the steps that it misses: when it resumes it must fold them, and cannot load the other's result instead.
     */
    public Pause pauseOneAt(List<String> rows) {
        agreedBitmaps();
        Gate snapshots = cluster.store().gate();
        cluster.store().on(Moment.BEFORE_PUT, "/snapshots/", key -> {
            if (!snapshots.isOpen()) {
                throw new WinnowException(ErrorCode.NOT_READY, "The test holds snapshots back.");
            }
        });
        Gate download = cluster.store().holdFirst(Moment.BEFORE_OPEN, "/segments/");
        String segment = table.append(rows);
        download.awaitArrival();
        TestServer current = Api.waitFor("the other replica to fold " + segment)
                .until(
                        () -> cluster.servers().stream()
                                .filter(server -> bitmapsNow(server).containsKey(segment))
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
        TestServer lagging = cluster.servers().stream()
                .filter(server -> server != current)
                .findAny()
                .orElseThrow();
        return new Pause(lagging, current, download, snapshots);
    }

    /** Lets the lagging replica catch up, and fails the test unless it folds its way to the other's bitmaps. */
    public Map<String, List<Integer>> resume(Pause pause) {
        List<String> loadedSnapshots = cluster.store().watch(Moment.BEFORE_OPEN, "/snapshots/");
        pause.download().open();
        Map<String, List<Integer>> bitmaps = agreedBitmaps();
        assertThat(loadedSnapshots).as("snapshots loaded in place of folding").isEmpty();
        pause.snapshots().open();
        return bitmaps;
    }

    private Reply counts(TestServer server, String query) {
        return server.api()
                .post(table.path() + "_REALTIME/validDocIdsMetadata?validDocIdsType=IN_MEMORY" + query, "{}");
    }

    private List<Integer> bitmap(TestServer server, String segment) {
        String path =
                "/segments/%s_REALTIME/%s/validDocIdsBitmap?validDocIdsType=IN_MEMORY".formatted(table.name(), segment);
        byte[] bytes = Base64.getDecoder()
                .decode(server.api().get(path).ok().json().get("bitmap").asText());
        RoaringBitmap bitmap = new RoaringBitmap();
        try {
            bitmap.deserialize(ByteBuffer.wrap(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bitmap.stream().boxed().toList();
    }
}
