package io.winnow.system.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A newcomer's first steps. The clone holds what is committed, and not the edits in the working tree. */
@EnabledIfSystemProperty(
        named = "slow.tests",
        matches = "true",
        disabledReason = "It builds Winnow again. Run it with -Dslow.tests=true")
class CloneIT {
    @RegisterExtension
    final Processes processes = new Processes();

    @Test
    void aCloneBuildsItselfAndMergesTheFlights() throws Exception {
        String url = Path.of("..").toRealPath().toUri().toString();
        WinnowProcess git = processes.launch(
                "git", List.of(Programs.need("git").toString(), "clone", "--depth=1", url, "winnow"), Map.of());
        assertThat(git.exitCode()).as(git.output()).isZero();
        Path clone = processes.folder().resolve("winnow");
        // The build that runs this test has fetched all that it needs.
        Files.writeString(clone.resolve(".mvn/maven.config"), "\n--offline\n", StandardOpenOption.APPEND);
        String script = clone.resolve("bin/winnow").toString();

        WinnowProcess first = processes.launch("version", List.of(script, "--version"), Distribution.ENVIRONMENT);
        assertThat(first.exitCode()).as(first.output()).isZero();
        assertThat(first.output()).contains("Building Winnow", "winnow " + Distribution.VERSION);
        assertThat(clone.resolve("task-spi/target")).isDirectoryNotContaining("glob:**-javadoc.jar");

        WinnowProcess winnow =
                processes.launch("start", List.of(script, "start", "--port", "0"), Distribution.ENVIRONMENT);
        Distribution.mergesTheFlights(winnow.api());
        winnow.stop();
        assertThat(winnow.exitCode()).isZero();
        assertThat(winnow.output()).doesNotContain("Building Winnow");
        assertThat(winnow.complaints()).isEmpty();
    }
}
