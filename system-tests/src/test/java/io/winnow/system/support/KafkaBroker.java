package io.winnow.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.awaitility.Awaitility;
import org.slf4j.LoggerFactory;

/** A real KRaft broker in this process, on loopback. It starts when first asked for, and lasts as long as the JVM. */
public final class KafkaBroker {
    public static final String USER = "winnow";
    public static final String PASSWORD = "broker-password";
    public static final String JSON_DECODER = "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder";

    private static KafkaBroker shared;

    private final String address;
    private final String saslAddress;
    private final Path keyStore;
    private final Admin admin;
    private KafkaProducer<byte[], byte[]> producer;

    public static synchronized KafkaBroker shared() {
        if (shared == null) {
            try {
                shared = new KafkaBroker();
            } catch (Exception e) {
                throw new IllegalStateException("The Kafka broker did not start", e);
            }
        }
        return shared;
    }

    private KafkaBroker() throws Exception {
        // It reports an error for each partition that a topic gains.
        ((Logger) LoggerFactory.getLogger("state.change.logger")).setLevel(Level.OFF);
        Path folder = Files.createTempDirectory("winnow-kafka");
        keyStore = makeKeyStore(Files.createTempDirectory("winnow-kafka-tls"));
        String controller;
        try (ServerSocket one = reserve();
                ServerSocket two = reserve();
                ServerSocket three = reserve()) {
            address = "127.0.0.1:" + one.getLocalPort();
            saslAddress = "127.0.0.1:" + two.getLocalPort();
            controller = "127.0.0.1:" + three.getLocalPort();
        }
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .setReleaseVersion(MetadataVersion.latestProduction())
                .setControllerListenerName("CONTROLLER")
                .setMetadataLogDirectory(folder.toString())
                .addDirectory(folder.toString())
                .run();
        KafkaRaftServer server = new KafkaRaftServer(new KafkaConfig(settings(folder, controller), false), Time.SYSTEM);
        server.startup();
        admin = Admin.create(Map.of("bootstrap.servers", address));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            // A broker that loses its folder halts the JVM.
            server.shutdown();
            delete(folder);
            delete(keyStore.getParent());
        }));
    }

    private Map<String, String> settings(Path folder, String controller) {
        Map<String, String> settings = new HashMap<>();
        """
        node.id=1
        process.roles=broker,controller
        controller.quorum.voters=1@%3$s
        controller.listener.names=CONTROLLER
        listeners=PLAINTEXT://%1$s,SASL_SSL://%2$s,CONTROLLER://%3$s
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl_ssl.ssl.client.auth=required
        listener.name.sasl_ssl.plain.sasl.jaas.config=%4$s required user_%5$s="%6$s";
        auto.create.topics.enable=false
        controlled.shutdown.enable=false
        num.network.threads=1
        num.io.threads=2
        background.threads=2
        log.cleaner.dedupe.buffer.size=2097152
        log.index.size.max.bytes=65536
        transaction.state.log.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
        metadata.max.idle.interval.ms=0
        broker.session.timeout.ms=600000
        """.formatted(
                        address,
                        saslAddress,
                        controller,
                        "org.apache.kafka.common.security.plain.PlainLoginModule",
                        USER,
                        PASSWORD)
                .lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> settings.put(pair[0], pair[1]));
        settings.put("log.dirs", folder.toString());
        settings.putAll(tlsSettings());
        return settings;
    }

    private static Path makeKeyStore(Path folder) throws IOException, InterruptedException {
        Path file = folder.resolve("keys.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of(("-J-XX:TieredStopAtLevel=1 -genkeypair -keyalg EC -dname CN=winnow"
                        + " -ext san=ip:127.0.0.1 -storepass " + PASSWORD)
                .split(" ")));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        if (keytool.waitFor() != 0) {
            throw new IOException(output);
        }
        return file;
    }

    /** For the broker and its clients alike: both show and trust one certificate. */
    public Map<String, String> tlsSettings() {
        return Map.of(
                "ssl.keystore.location",
                keyStore.toString(),
                "ssl.keystore.password",
                PASSWORD,
                "ssl.truststore.location",
                keyStore.toString(),
                "ssl.truststore.password",
                PASSWORD);
    }

    public String address() {
        return address;
    }

    /** Takes SASL PLAIN, from {@link #USER} with {@link #PASSWORD}, over TLS with {@link #tlsSettings}. */
    public String saslAddress() {
        return saslAddress;
    }

    /**
     * The JSON of a stream's map: JSON messages, from the start of the topic, committed after 100 ms.
     *
     * @param keysAndValues more settings, or other values for those
     */
    public String streamConfigs(String topic, String... keysAndValues) {
        Map<String, String> map = new LinkedHashMap<>();
        map.put("streamType", "kafka");
        map.put("stream.kafka.topic.name", topic);
        map.put("stream.kafka.broker.list", address);
        map.put("stream.kafka.decoder.class.name", JSON_DECODER);
        map.put("stream.kafka.consumer.prop.auto.offset.reset", "smallest");
        map.put("stream.commit.interval", "100");
        for (int index = 0; index < keysAndValues.length; index += 2) {
            map.put(keysAndValues[index], keysAndValues[index + 1]);
        }
        return Json.MAPPER.valueToTree(map).toString();
    }

    public void createTopic(String topic, int partitions) {
        get(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1)))
                .all());
        awaitLeader(topic, partitions - 1);
    }

    public void growTopic(String topic, int partitions) {
        get(admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all());
        awaitLeader(topic, partitions - 1);
        forgetTopics();
    }

    public void deleteTopic(String topic) {
        get(admin.deleteTopics(List.of(topic)).all());
        Awaitility.await().until(() -> !get(admin.listTopics().names()).contains(topic));
        forgetTopics();
    }

    /** As retention would. */
    public void deleteBefore(String topic, int partition, long offset) {
        get(admin.deleteRecords(Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)))
                .all());
    }

    /** Sends messages without keys to one partition, and waits until the broker has them. */
    public void send(String topic, int partition, String... values) {
        send(Stream.of(values)
                .map(value -> new ProducerRecord<byte[], byte[]>(topic, partition, null, value.getBytes(UTF_8)))
                .toList());
    }

    /** Waits until the broker has them all. */
    public synchronized void send(Iterable<ProducerRecord<byte[], byte[]>> messages) {
        if (producer == null) {
            producer = newProducer(Map.of("enable.idempotence", false, "max.in.flight.requests.per.connection", 1));
        }
        List<Future<?>> sent = new ArrayList<>();
        messages.forEach(message -> sent.add(producer.send(message)));
        producer.flush();
        sent.forEach(KafkaBroker::get);
    }

    /** The caller closes it. */
    public KafkaProducer<byte[], byte[]> newProducer(Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(Map.of("bootstrap.servers", address, "batch.size", 256 * 1024));
        all.putAll(settings);
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }

    private synchronized void forgetTopics() {
        if (producer != null) {
            producer.close();
            producer = null;
        }
    }

    private void awaitLeader(String topic, int partition) {
        Map<TopicPartition, OffsetSpec> end = Map.of(new TopicPartition(topic, partition), OffsetSpec.latest());
        Awaitility.await()
                .atMost(1, TimeUnit.MINUTES)
                .ignoreExceptions()
                .until(() -> !get(admin.listOffsets(end).all()).isEmpty());
    }

    private static ServerSocket reserve() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
    }

    private static <T> T get(Future<T> future) {
        try {
            return future.get(1, TimeUnit.MINUTES);
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void delete(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException e) {
            System.err.println("Cannot delete " + folder + ": " + e);
        }
    }
}
