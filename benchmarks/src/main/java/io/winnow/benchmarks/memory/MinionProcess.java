package io.winnow.benchmarks.memory;

import io.winnow.benchmarks.harness.Fork;
import io.winnow.cli.Main;
import io.winnow.cluster.ClusterAddress;
import io.winnow.minion.MinionSettings;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** {@code winnow minion} in a small heap. */
final class MinionProcess implements AutoCloseable {
    static final List<String> SMALL_HEAP = List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError");

    private final Process process;

    private MinionProcess(Process process) {
        this.process = process;
    }

    /** Returns once it has joined the cluster. */
    static MinionProcess start(String zooKeeper, Path folder, Map<String, String> settings) throws IOException {
        Properties properties = new Properties();
        properties.putAll(settings);
        properties.put(ClusterAddress.ZOOKEEPER.key(), zooKeeper);
        properties.put(MinionSettings.HOST.key(), "127.0.0.1");
        properties.put(MinionSettings.PORT.key(), "0");
        properties.put(MinionSettings.DATA_DIR.key(), folder.resolve("minion").toString());
        Path file = folder.resolve("minion.properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            properties.store(out, null);
        }
        Process process = Fork.java(SMALL_HEAP, Main.class, List.of("minion", "-c", file.toString()))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (process.inputReader().lines().noneMatch(line -> line.contains("is ready"))) {
            process.destroyForcibly();
            throw new IOException("The minion ended before it was ready");
        }
        return new MinionProcess(process);
    }

    /** The most that it has had resident so far. */
    double peakMegabytes() {
        return Fork.peakMegabytes(process.pid(), Double.NaN);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
