package io.winnow.system.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.Api;
import io.winnow.system.support.Damage;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A file or a bitmap with the wrong CRC is never built on. */
class ChecksumTest extends OnSharedCluster {
    private TestTable table;
    private List<String> inputs;
    private Path file;
    private long soundCrc;

    @BeforeEach
    void loadTwoSegments() throws IOException {
        table = upsertTable().create();
        inputs = List.of(table.append("a,1,x", "b,1,x"), table.append("b,2,y"));
        table.replicas().agreedBitmaps();
        file = table.file(inputs.get(0));
        soundCrc = Damage.crc(Files.readAllBytes(file));
    }

    @Test
    void anInputThatIsDamagedEverywhereCommitsNothing() throws IOException {
        long damagedCrc = Damage.flipByte(file);
        for (TestServer server : cluster.servers()) {
            Damage.flipByte(server.copyOf(file));
        }

        String task = table.scheduleMerge().orElseThrow();

        assertCommitsNothingAndNames(task, inputs.get(0), soundCrc, damagedCrc);
    }

    @Test
    void anInputThatIsDamagedInTheStoreComesFromTheServerWithASoundCopy() throws IOException {
        long damagedCrc = Damage.flipByte(file);
        Damage.flipByte(cluster.servers().get(0).copyOf(file));

        table.merge();

        assertThat(table.visible()).containsExactly("a=x", "b=y");
        assertThat(cluster.logs().lines())
                .anySatisfy(line -> assertThat(line).contains(inputs.get(0), "CRC " + soundCrc, "CRC " + damagedCrc));
    }

    @Test
    void anInputThatIsMissingFromTheStoreComesFromAServer() throws IOException {
        Files.delete(file);

        table.merge();

        assertThat(table.visible()).containsExactly("a=x", "b=y");
    }

    @Test
    void aBitmapOfAnotherCrcCommitsNothing() throws IOException {
        for (TestServer server : cluster.servers()) {
            server.behindProxy((call, target) -> {
                Reply real = target.get();
                String altered = real.text().replace("\"" + soundCrc + "\"", "\"12345\"");
                return call.endsWith("/validDocIdsBitmap")
                        ? new Reply(real.status(), real.headers(), altered.getBytes(UTF_8))
                        : real;
            });
        }

        String task = table.scheduleMerge().orElseThrow();

        assertCommitsNothingAndNames(task, inputs.get(0), soundCrc, 12_345);
        assertThat(table.visible()).containsExactly("a=x", "b=y");
    }

    @Test
    void anOutputThatIsDamagedOnUploadCommitsNothingAndIsSwept() {
        record Upload(Path file, long writtenCrc, long storedCrc) {}
        List<Upload> uploads = new CopyOnWriteArrayList<>();
        cluster.store().on(Moment.AFTER_PUT, "/segments/", key -> {
            Path upload = Path.of(cluster.store().uri(key));
            uploads.add(new Upload(upload, Damage.crc(Files.readAllBytes(upload)), Damage.flipByte(upload)));
        });

        String task = table.scheduleMerge().orElseThrow();
        api().awaitTask(task);

        Upload last = uploads.get(uploads.size() - 1);
        assertCommitsNothingAndNames(task, "compacted__" + table.name(), last.writtenCrc(), last.storedCrc());
        assertThat(table.visible()).containsExactly("a=x", "b=y");
        Api.waitFor("the uploads to be swept")
                .until(() -> uploads.stream().map(Upload::file).noneMatch(Files::exists));
    }

    @Test
    void anOutputThatIsDamagedOnTheMinionsDiskCommitsNothingAndNamesThatDisk() {
        String id = table.startRewrite(inputs, context -> {
            TaskResult result = new TaskResult("merged", context.merge(OutputLimits.NONE));
            try (Stream<Path> files = Files.walk(context.newFolder().getParent())) {
                Damage.flipByte(files.filter(Files::isRegularFile)
                        .filter(path ->
                                path.getParent().getFileName().toString().startsWith("outputs-"))
                        .findFirst()
                        .orElseThrow());
            }
            return result;
        });

        JsonNode task = api().awaitTask(id);

        assertThat(task.get("state").asText()).isEqualTo("FAILED");
        assertThat(task.at("/subtasks/0/error").asText()).contains("Check the disk of " + TestCluster.MINION);
        assertThat(table.segments()).isEqualTo(inputs);
    }

    private void assertCommitsNothingAndNames(String id, String segment, long expectedCrc, long foundCrc) {
        JsonNode task = api().awaitTask(id);
        String[] facts = {segment, "CRC " + expectedCrc, "CRC " + foundCrc};
        assertThat(task.get("state").asText()).isEqualTo("FAILED");
        assertThat(task.at("/subtasks/0/error").asText()).contains(facts);
        assertThat(TestTable.outputs(task)).isEmpty();
        assertThat(table.segments()).isEqualTo(inputs);
        assertThat(cluster.logs().lines())
                .anySatisfy(line ->
                        assertThat(line).startsWith("ERROR").contains(id).contains(facts));
    }
}
