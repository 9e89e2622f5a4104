package io.winnow.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.Scratch;
import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Path;
import io.winnow.s3.S3Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A real S3 server on loopback: one {@code weed} process for all tests of this JVM, which ends with it. */
public final class SeaweedFs {
    public static final String REGION = "us-east-1";
    public static final String ACCESS_KEY = "dummy-access";
    public static final String SECRET_KEY = "dummy-hush";
    /** Each bucket would get volumes of its own, which takes time. So tests share one, by folders. */
    private static final String BUCKET = "winnow";

    private static final String IDENTITIES = """
            {"identities": [{"name": "test", "credentials": [{"accessKey": "%s", "secretKey": "%s"}],
                             "actions": ["Admin", "Read", "Write", "List"]}]}""";
    private static final List<String> SERVICES = List.of("s3", "master", "volume", "filer");
    private static SeaweedFs shared;

    private final AtomicInteger folders = new AtomicInteger();
    private final URI endpoint;
    private final S3Objects objects;
    private final S3Client sdk;

    private SeaweedFs() throws IOException {
        System.setProperty("aws.disableEc2Metadata", "true");
        Path folder = Files.createTempDirectory("weed-");
        List<Integer> ports = freePorts(2 * SERVICES.size());
        Path log = folder.resolve("weed.log");
        Process process = new ProcessBuilder(command(folder, ports))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> end(process, folder, ports)));
        endpoint = URI.create("http://" + TestCluster.LOOPBACK + ":" + ports.get(0));
        objects = new S3Objects(settings());
        sdk = S3Client.builder()
                .endpointOverride(endpoint)
                .region(Region.of(REGION))
                .forcePathStyle(true)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)))
                .build();
        Api.waitFor("SeaweedFS to take a write").until(() -> !process.isAlive() || takesWrites());
        assertThat(process.isAlive())
                .as("weed runs. Its log:%n%s", new String(Files.readAllBytes(log), UTF_8))
                .isTrue();
    }

    /** Skips the test if {@code weed} is not installed. */
    public static synchronized SeaweedFs shared() throws IOException {
        Programs.need("weed");
        if (shared == null) {
            shared = new SeaweedFs();
        }
        return shared;
    }

    public URI endpoint() {
        return endpoint;
    }

    /** An empty folder that no other test has. */
    public S3Path newFolder() {
        return new S3Path(BUCKET, "test-" + folders.incrementAndGet());
    }

    /** Region, endpoint and keys by Pinot's names, each after the prefix. */
    public Map<String, String> properties(String prefix) {
        return Map.of(
                prefix + "region", REGION,
                prefix + "endpoint", endpoint.toString(),
                prefix + "accessKey", ACCESS_KEY,
                prefix + "secretKey", SECRET_KEY);
    }

    public S3Settings settings() {
        return S3Settings.parse("", properties(""));
    }

    /** Shared, so not to be closed. */
    public S3Objects objects() {
        return objects;
    }

    /** For what the product never asks. Shared, so not to be closed. */
    public S3Client sdk() {
        return sdk;
    }

    public void put(S3Path object, byte[] content) throws IOException {
        objects.put(object, new ByteArrayInputStream(content));
    }

    public byte[] read(S3Path object) throws IOException {
        try (InputStream content = objects.open(object)) {
            return content.readAllBytes();
        }
    }

    private boolean takesWrites() {
        try {
            if (sdk.listBuckets().buckets().isEmpty()) {
                sdk.createBucket(request -> request.bucket(BUCKET));
            }
            put(new S3Path(BUCKET, "ready"), new byte[1]);
            return true;
        } catch (IOException | SdkException notYet) {
            return false;
        }
    }

    private static List<String> command(Path folder, List<Integer> ports) throws IOException {
        Path identities = Files.writeString(folder.resolve("s3.json"), IDENTITIES.formatted(ACCESS_KEY, SECRET_KEY));
        List<String> command = new ArrayList<>(List.of(
                "weed",
                "-logtostderr=true",
                "server",
                "-ip=" + TestCluster.LOOPBACK,
                "-ip.bind=" + TestCluster.LOOPBACK,
                "-dir=" + folder,
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=1024",
                "-volume.max=100",
                "-volume.minFreeSpace=0",
                "-filer.localSocket=" + folder.resolve("filer.sock"),
                "-s3",
                "-s3.config=" + identities,
                "-s3.localSocket=" + folder.resolve("s3.sock"),
                "-s3.port.iceberg=0"));
        for (int index = 0; index < SERVICES.size(); index++) {
            command.add("-" + SERVICES.get(index) + ".port=" + ports.get(2 * index));
            command.add("-" + SERVICES.get(index) + ".port.grpc=" + ports.get(2 * index + 1));
        }
        return command;
    }

    private static List<Integer> freePorts(int count) throws IOException {
        List<ServerSocket> held = new ArrayList<>();
        try {
            while (held.size() < count) {
                held.add(new ServerSocket(0, 1, InetAddress.getByName(TestCluster.LOOPBACK)));
            }
            return held.stream().map(ServerSocket::getLocalPort).toList();
        } finally {
            for (ServerSocket socket : held) {
                socket.close();
            }
        }
    }

    /** It takes over 20 s to obey SIGTERM. Killed, it leaves sockets whose folder no flag sets. */
    private static void end(Process process, Path folder, List<Integer> ports) {
        process.destroyForcibly().onExit().join();
        try {
            Scratch.delete(folder);
            for (int index = 0; index < SERVICES.size(); index++) {
                Files.deleteIfExists(Path.of(
                        "/tmp/seaweedfs-" + SERVICES.get(index) + "-grpc-" + ports.get(2 * index + 1) + ".sock"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
