package io.winnow.chaos;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** One process that can be killed, stopped and started again. Only its own process id is ever signalled. */
final class Node {
    private static final int LAST_LINES = 10;

    final String name;
    final Path folder;
    /** Null for a ZooKeeper. */
    final @Nullable Link toZooKeeper;
    /** Held while a fault acts on it. */
    final Semaphore free = new Semaphore(1);

    private final ProcessBuilder builder;
    private volatile @Nullable Process process;

    /** @param fakeTime libfaketime, which shifts all of the process's wall clocks */
    Node(String name, Path folder, @Nullable Link toZooKeeper, Path fakeTime, List<String> arguments)
            throws IOException {
        this.name = name;
        this.folder = folder;
        this.toZooKeeper = toZooKeeper;
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-Dzk.session.timeout=" + Ensemble.SESSION.toMillis(),
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(arguments);
        builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
        builder.environment().keySet().removeIf(variable -> variable.startsWith("WINNOW_"));
        builder.environment()
                .putAll(Map.of(
                        "LD_PRELOAD", fakeTime.toString(),
                        "FAKETIME_TIMESTAMP_FILE", folder.resolve("skew").toString(),
                        "FAKETIME_CACHE_DURATION", "1",
                        "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                        "FAKETIME_FORCE_MONOTONIC_FIX", "0"));
        skew(Duration.ZERO);
    }

    boolean isAlive() {
        Process running = process;
        return running != null && running.isAlive();
    }

    /** For one that has ended: the logs of a run that passes are deleted, so this is all that is left of why. */
    String lastWords() throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve("log"), ISO_8859_1);
        return "exit code " + requireNonNull(process).exitValue() + ", after: "
                + String.join("\n", lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()));
    }

    void start() throws IOException {
        process = builder.start();
    }

    /** SIGKILL. */
    void kill() {
        Process running = process;
        if (running != null) {
            running.destroyForcibly().onExit().join();
        }
    }

    void signal(String signal) throws IOException, InterruptedException {
        Process running = process;
        if (running != null && running.isAlive()) {
            new ProcessBuilder("bash", "-c", "kill -" + signal + " " + running.pid())
                    .start()
                    .waitFor();
        }
    }

    void skew(Duration offset) throws IOException {
        Path next = Files.writeString(folder.resolve("skew.next"), "%+d\n".formatted(offset.toSeconds()));
        Files.move(next, folder.resolve("skew"), StandardCopyOption.ATOMIC_MOVE);
    }
}
