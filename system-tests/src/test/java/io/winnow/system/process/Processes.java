package io.winnow.system.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.winnow.cli.Main;
import io.winnow.cluster.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** Starts JVMs for one test, in a folder of their own. They end with the test, and a failure carries their logs. */
final class Processes implements BeforeEachCallback, AfterEachCallback, TestExecutionExceptionHandler {
    private static final int LOG_CHARACTERS_SHOWN = 12_000;

    private final List<WinnowProcess> started = new CopyOnWriteArrayList<>();
    private final Thread onAbortedBuild = new Thread(this::killAll);
    private Path folder;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        folder = Files.createTempDirectory("winnow processes ");
        Files.createDirectory(temporaryFolder());
        Runtime.getRuntime().addShutdownHook(onAbortedBuild);
    }

    /** The processes' working folder. */
    Path folder() {
        return folder;
    }

    /** The processes' {@code java.io.tmpdir}. */
    Path temporaryFolder() {
        return folder.resolve("tmp");
    }

    WinnowProcess run(String... arguments) throws IOException {
        return run(List.of(), arguments);
    }

    private WinnowProcess run(List<String> javaOptions, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx384m",
                "-Xlog:class+load:file=%p.classes:none:filecount=0",
                "-Daws.disableEc2Metadata=true",
                "-Djava.io.tmpdir=" + temporaryFolder(),
                // The product's own, whatever the tests use.
                "-Dlogback.configurationFile=logback.xml",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(command.indexOf("-cp"), javaOptions);
        command.addAll(List.of(arguments));
        return launch(arguments[0], command, Map.of());
    }

    /** Of a process that {@link #run} started: a line for each class so far, which starts with its name. */
    List<String> loadedClasses(WinnowProcess running) throws IOException {
        return Files.readAllLines(folder.resolve(running.process().pid() + ".classes"), ISO_8859_1);
    }

    /** Any command, with these variables in place of the user's own {@code WINNOW_} ones. */
    WinnowProcess launch(String name, List<String> command, Map<String, String> environment) throws IOException {
        Path log = folder.resolve(started.size() + "-" + name + ".log");
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(variable -> variable.startsWith("WINNOW_"));
        builder.environment().putAll(environment);
        Process process = builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        WinnowProcess running = new WinnowProcess(process, log);
        started.add(running);
        return running;
    }

    /** One role, with these lines as its {@code -c} file. */
    WinnowProcess role(String role, String... properties) throws IOException {
        return role(List.of(), role, properties);
    }

    WinnowProcess role(List<String> javaOptions, String role, String... properties) throws IOException {
        Path file = Files.write(folder.resolve(started.size() + "-" + role + ".properties"), List.of(properties));
        return run(javaOptions, role, "-c", file.toString());
    }

    /** Every role in one process. Each call uses the same data folder. */
    WinnowProcess start() throws IOException {
        return run("start", "--port", "0", "--data-dir", "data");
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        for (WinnowProcess process : started) {
            String output = process.output();
            Throwable log = new Throwable("The end of " + process.log().getFileName() + ":\n"
                    + output.substring(Math.max(0, output.length() - LOG_CHARACTERS_SHOWN)));
            log.setStackTrace(new StackTraceElement[0]);
            failure.addSuppressed(log);
        }
        throw failure;
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        killAll();
        Runtime.getRuntime().removeShutdownHook(onAbortedBuild);
        Scratch.delete(folder);
    }

    private void killAll() {
        started.forEach(WinnowProcess::kill);
    }
}
