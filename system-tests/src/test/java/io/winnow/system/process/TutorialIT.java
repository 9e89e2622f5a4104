package io.winnow.system.process;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import io.winnow.system.support.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The commands of the tutorial and the README, as written but for the port, in the unpacked distribution. */
class TutorialIT {
    private static final Path ARCHIVE =
            Path.of("../distribution/target/winnow-" + System.getProperty("winnow.version") + ".tar.gz");
    private static final String WRITTEN_ADDRESS = "127.0.0.1:9000";
    private static final Pattern STEP = Pattern.compile("(?s)(.*?)```sh\n(.*?)```(?:[^`]*```text\n(.*?)```)?");
    private static final Pattern START = Pattern.compile("(?s)```sh\n(bin/winnow start[^\n]*)\n(.*?)```");

    @RegisterExtension
    final Processes processes = new Processes();

    private final Map<String, String> environment = new HashMap<>();
    private String address;

    /** A block of commands, the prose before it, and the standard output that the page shows after it. */
    private record Step(String prose, String commands, String shown) {}

    @BeforeEach
    void unpack() throws Exception {
        Programs.need("curl");
        WinnowProcess tar = processes.launch(
                "tar", List.of("tar", "-xzf", ARCHIVE.toAbsolutePath().toString(), "--strip-components=1"), Map.of());
        assertThat(tar.exitCode()).as(tar.output()).isZero();
        Files.writeString(processes.folder().resolve("free-port"), "controller.port=0");
        environment.put("WINNOW_CONF", "free-port");
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx512m");
        environment.put("no_proxy", "*");
    }

    /** Without PyIceberg it counts as skipped, once all the steps before that last one have passed. */
    @Test
    void theTutorialPrintsWhatItShows() throws Exception {
        List<Step> steps = STEP.matcher(read("docs/tutorial.md"))
                .results()
                .map(found -> new Step(found.group(1), found.group(2), found.group(3)))
                .toList();
        assertThat(steps)
                .hasSizeGreaterThan(1)
                .allSatisfy(step -> assertThat(step.shown())
                        .as("the output of %s", step.commands())
                        .isNotNull());

        WinnowProcess winnow = start(steps.get(0).commands());
        assertThat(winnow.output()).containsPattern(asPattern(steps.get(0).shown()));
        for (Step step : steps.subList(1, steps.size())) {
            if (step.commands().startsWith("python3")) {
                Path programs = Programs.need("pyiceberg").toRealPath().getParent();
                environment.put("PATH", programs + File.pathSeparator + System.getenv("PATH"));
            }
            if (step.prose().contains("Repeat this until")) {
                Api.waitFor(step.commands()).untilAsserted(() -> check(step));
            } else {
                check(step);
            }
        }
        assertThat(winnow.complaints()).isEmpty();
    }

    @Test
    void theReadmesCommandsLoadTheFlights() throws Exception {
        var block = START.matcher(read("README.md")).results().findFirst().orElseThrow();
        WinnowProcess winnow = start(block.group(1));

        assertThat(run(block.group(2))).doesNotContain("errorCode");

        assertThat(winnow.api().rows("flights")).hasSize(6_335);
    }

    private WinnowProcess start(String command) throws IOException {
        WinnowProcess winnow = processes.launch("start", List.of("bash", "-c", "exec " + command), environment);
        environment.put("WINNOW_CONTROLLER", winnow.address());
        address = winnow.address().replace("http://", "");
        return winnow;
    }

    private void check(Step step) throws Exception {
        assertThat(run(step.commands()).stripTrailing()).as(step.commands()).matches(asPattern(step.shown()));
    }

    private String run(String commands) throws Exception {
        String script = "exec 2>errors\n" + commands.replace(WRITTEN_ADDRESS, address);
        WinnowProcess shell = processes.launch("step", List.of("bash", "-eo", "pipefail", "-c", script), environment);
        int exitCode = shell.exitCode();
        assertThat(exitCode).as("%s%s", commands, read("errors")).isZero();
        return shell.output();
    }

    /** An ellipsis stands for part of a line or, on a line of its own, for any lines. */
    private String asPattern(String shown) {
        return shown.replace(WRITTEN_ADDRESS, address)
                .lines()
                .map(line -> line.equals("…")
                        ? "(?s:.+)"
                        : Stream.of(line.split("…", -1)).map(Pattern::quote).collect(joining(".+")))
                .collect(joining("\n"));
    }

    private String read(String file) throws IOException {
        return Files.readString(processes.folder().resolve(file));
    }
}
