package io.winnow.system.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.helix.StreamResource;
import io.winnow.cluster.http.Calls;
import io.winnow.stream.KafkaTopic;
import io.winnow.stream.Ledger;
import io.winnow.stream.StreamBatch;
import io.winnow.stream.TableConsumer;
import io.winnow.system.support.Api;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.helix.HelixAdmin;
import org.apache.helix.manager.zk.ZKHelixAdmin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On tables without keys or with counters, where a message that counted twice would show. */
class ExactlyOnceTest extends OnTopic {
    @Test
    void partitionsAreSpreadAndOutliveAServer() throws IOException {
        TestTable table = createWithTopic(keylessTable(), 4);
        List<String> sent = new ArrayList<>(sendRound(table, 4, 0));
        awaitStatus(
                table, stream -> Set.copyOf(stream.findValuesAsText("server")).equals(serverIds()));
        awaitCaughtUp(table);

        // The server is lost while its partitions have messages that are not committed.
        consuming(table, "stream.commit.interval", "1h").putConfig().ok();
        Api.waitFor("the servers to read under the new config")
                .pollInterval(Duration.ofMillis(250))
                .until(() -> api().get(table.path() + "/consumingSegmentsInfo")
                        .json()
                        .findValuesAsText("consumerState")
                        .equals(Collections.nCopies(4, "CONSUMING")));
        sent.addAll(sendRound(table, 4, 1));
        assertThat(status(table).at("/stream/lag").asLong()).isEqualTo(400);
        TestServer lost = cluster.servers().get(0);
        lost.stop();
        sent.addAll(sendRound(table, 4, 2));
        post(table, "forceCommit");

        assertThat(awaitCaughtUp(table).findValuesAsText("server"))
                .containsOnly(cluster.servers().get(1).id());
        consuming(table).putConfig().ok();
        lost.start();
        sent.addAll(sendRound(table, 4, 3));
        awaitCaughtUp(table);
        assertThat(keys(table)).containsExactlyInAnyOrderElementsOf(sent);
    }

    @Test
    void aSecondConsumerWhoseRepliesAreLostAddsNothing(@TempDir Path folder) throws IOException {
        TestTable table = createWithTopic(keylessTable(), 2, "stream.commit.interval", "1h");
        List<String> sent = new ArrayList<>(sendRound(table, 2, 0));
        broker.send(table.name(), 0, "not JSON");
        Rival rival = new Rival(folder.resolve("batch.zip"));
        StreamResource resource = Api.waitFor("the resource")
                .until(() -> resourceOf(table), Optional::isPresent)
                .orElseThrow();
        AtomicLong skippedMs = new AtomicLong();
        InstantSource clock = () -> Instant.ofEpochMilli(skippedMs.get());
        try (TableConsumer second = new TableConsumer(
                new TableConsumer.Identity(resource.table(), resource.tableId(), "rival"),
                new TableConsumer.Surroundings(rival, KafkaTopic::new, folder, clock))) {
            Callable<List<String>> step = () -> {
                skippedMs.addAndGet(Duration.ofHours(1).toMillis());
                second.step(Set.of(0, 1));
                second.step(Set.of(0, 1));
                return rival.outcomes;
            };
            // The rival commits what the servers hold.
            Api.waitFor("the rival's commit").until(step, outcomes -> outcomes.contains("committed"));

            // The servers commit what the rival holds.
            rival.beforeCommit = () -> {
                post(table, "forceCommit");
                awaitCaughtUp(table);
            };
            sent.addAll(sendRound(table, 2, 1));
            broker.send(table.name(), 1, "nor this");
            Api.waitFor("the rival's refusal").until(step, outcomes -> outcomes.contains("COMMIT_REFUSED"));
        }

        assertThat(keys(table)).containsExactlyInAnyOrderElementsOf(sent);
        assertThat(api().get(table.path() + "/rejectedMessages").ok().json().findValuesAsText("text"))
                .containsExactlyInAnyOrder("not JSON", "nor this");
        api().delete(table.path()).ok();
        Api.waitFor("the resource to go").until(() -> resourceOf(table).isEmpty());
    }

    @Test
    void incrementsCountOnceAcrossANewColumnAndAnOverflowIsKeptAside() {
        TestTable table = createWithTopic(
                upsertTable()
                        .withColumn("{\"name\": \"count\", \"dataType\": \"INT\"}")
                        .with("/upsertConfig/mode", "PARTIAL")
                        .with("/upsertConfig/partialUpsertStrategies/count", "INCREMENT"),
                2);
        sendIncrements(table);
        broker.send(table.name(), 0, "{\"key\":\"k0\",\"seq\":1,\"count\":" + Integer.MAX_VALUE + "}");
        table.withColumn("{\"name\": \"added\", \"dataType\": \"INT\"}")
                .putSchema()
                .ok();
        sendIncrements(table);

        awaitCaughtUp(table);
        assertThat(api().rows(table.name()))
                .extracting(row -> row.get("count").asInt())
                .hasSize(10)
                .containsOnly(4);
        assertThat(api().get(table.path() + "/rejectedMessages").ok().json().findValuesAsText("reason"))
                .singleElement()
                .asString()
                .contains("\"k0\"", "INCREMENT adds", "kafka/0 from");
    }

    /** Adds 1 to each key, through each of two partitions. */
    private void sendIncrements(TestTable table) {
        String[] messages =
                TestTable.each(0, 10, "{\"key\":\"k%d\",\"seq\":1,\"count\":1}").toArray(String[]::new);
        broker.send(table.name(), 0, messages);
        broker.send(table.name(), 1, messages);
    }

    @Test
    void abortedMessagesAndMarkersOnlyMoveTheOffset() {
        TestTable table = createWithTopic(keylessTable(), 1, "stream.kafka.isolation.level", "read_committed");
        try (KafkaProducer<byte[], byte[]> producer = broker.newProducer(Map.of("transactional.id", table.name()))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(table.name(), message("kept").getBytes(UTF_8)));
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(table.name(), message("aborted").getBytes(UTF_8)));
            producer.flush();
            producer.abortTransaction();
        }

        awaitStatus(table, stream -> stream.at("/partitions/0/offset").asLong() == 4);
        assertThat(keys(table)).containsExactly("kept");
    }

    private List<String> sendRound(TestTable table, int partitions, int round) {
        List<String> sent = new ArrayList<>();
        for (int partition = 0; partition < partitions; partition++) {
            List<String> keys = TestTable.each(0, 100, round + "-" + partition + "-%d");
            send(table, partition, keys.toArray(String[]::new));
            sent.addAll(keys);
        }
        return sent;
    }

    private Set<String> serverIds() {
        return cluster.servers().stream().map(TestServer::id).collect(Collectors.toSet());
    }

    private Optional<StreamResource> resourceOf(TestTable table) {
        HelixAdmin admin = new ZKHelixAdmin.Builder()
                .setZkAddress(cluster.zooKeeperAddress())
                .build();
        try {
            return admin.getResourcesInCluster(cluster.address().name()).stream()
                    .flatMap(name -> StreamResource.of(name).stream())
                    .filter(resource -> resource.table().raw().equals(table.name()))
                    .findFirst();
        } finally {
            admin.close();
        }
    }

    /** Reaches the controller as a server does, and never hears that a commit succeeded. */
    private final class Rival implements Ledger {
        private final Calls calls = new Calls(Duration.ofSeconds(30));
        private final List<String> outcomes = new CopyOnWriteArrayList<>();
        private final Path archive;
        private volatile Runnable beforeCommit = () -> {};

        Rival(Path archive) {
            this.archive = archive;
        }

        @Override
        public Assignment sync(Report report) {
            return calls.post(uri("sync"), report, Assignment.class);
        }

        @Override
        public void found(Finding finding) {
            calls.post(uri("found"), finding);
        }

        @Override
        public void commit(StreamBatch batch) throws IOException {
            beforeCommit.run();
            batch.writeTo(archive);
            try {
                calls.upload(uri("commit"), archive);
            } catch (WinnowException e) {
                outcomes.add(e.code().name());
                throw e;
            }
            outcomes.add("committed");
            throw new WinnowException(ErrorCode.NOT_READY, "The reply was lost.");
        }

        private URI uri(String step) {
            return Calls.uri(api().url(), "/internal/streams/" + step);
        }
    }
}
