package io.winnow.system.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import java.net.URI;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DemoTest {
    private static final String DEMO_FOLDER = "glob:**/winnow-demo-*";

    @RegisterExtension
    final Processes processes = new Processes();

    @Test
    void showsTheFlightsBeforeAndAfter() throws Exception {
        WinnowProcess demo = processes.run("demo");

        assertThat(demo.exitCode()).isZero();
        assertThat(demo.output())
                .containsPattern("run 1, partition 3: +50 segments +COMPLETED +100%")
                .containsPattern("segments +400 +4\n")
                .containsPattern("stored rows +31,678 +6,335\n")
                .containsPattern("visible rows +6,335 +6,335\n")
                .containsPattern("bytes +[\\d,]{7} +[\\d,]{6}\n")
                .contains("All 6,335 visible rows are unchanged")
                .endsWith("Next: bin/winnow start, or docs/tutorial.md\n")
                .doesNotContain("\u001B", " INFO ");
        assertThat(demo.complaints()).isEmpty();
        assertThat(processes.temporaryFolder()).isDirectoryNotContaining(DEMO_FOLDER);
    }

    @Test
    void aKeptOneServesTheConsoleAndGoesOnWriting() throws Exception {
        WinnowProcess demo = processes.run("demo", "--keep");
        Api api = new Api(URI.create(
                demo.awaitOutput(Pattern.compile("The console is at (\\S+)/\n")).group(1)));

        assertThat(api.get("/").ok().text()).contains("<title>Winnow</title>");
        Api.waitFor("a third day")
                .until(() -> api.get("/tables/flights/rows").ok().text().contains("2001-01-03"));
        demo.stop();

        assertThat(demo.output()).doesNotContain("winnow:", "Exception", "failed");
        assertThat(processes.temporaryFolder()).isDirectoryNotContaining(DEMO_FOLDER);
    }

    @Test
    void cleansUpWhenItIsStopped() throws Exception {
        WinnowProcess demo = processes.run("demo");
        demo.awaitOutput(Pattern.compile("batches committed"));
        assertThat(processes.temporaryFolder()).isDirectoryContaining(DEMO_FOLDER);

        demo.stop();

        assertThat(demo.exitCode()).isNotZero();
        assertThat(demo.output()).doesNotContain("winnow:", "Exception", "Next:");
        assertThat(demo.complaints()).isEmpty();
        assertThat(processes.temporaryFolder()).isDirectoryNotContaining(DEMO_FOLDER);
    }
}
