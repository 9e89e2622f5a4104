package io.winnow.system.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The archive that {@code mvn package} makes, unpacked under a path with spaces and run through its own script. */
class DistributionIT {
    private static final Path PLUGIN = Path.of("../example-plugin/target/winnow-example-plugin.jar");
    private static final String SORT = "SortSegmentsTask";

    @RegisterExtension
    final Processes processes = new Processes();

    private final Map<String, String> environment = new HashMap<>(Distribution.ENVIRONMENT);
    private Path home;

    @BeforeEach
    void unpack() throws Exception {
        home = Distribution.unpack(processes);
    }

    @Test
    void mergesTheFlightsAndRunsAPluginThatIsDroppedIn() throws Exception {
        assertThat(ended(0, "settings")).contains("UpsertCompactMergeTask").doesNotContain(SORT);
        Files.copy(PLUGIN, home.resolve("plugins/sort.jar"));
        assertThat(ended(0, "settings")).contains("### " + SORT, "| `sortOrder` |");

        WinnowProcess winnow = winnow("start", "--port", "0");
        Api api = winnow.api();
        Distribution.mergesTheFlights(api);

        api.createSchema("""
                {"schemaName": "orders", "primaryKeyColumns": ["id"],
                 "dimensionFieldSpecs": [{"name": "id", "dataType": "STRING"}, {"name": "seq", "dataType": "LONG"},
                                         {"name": "price", "dataType": "LONG"}]}""");
        api.createTable("""
                {"tableName": "orders", "tableType": "REALTIME",
                 "upsertConfig": {"mode": "FULL", "comparisonColumns": ["seq"]},
                 "task": {"taskTypeConfigsMap": {"SortSegmentsTask":
                   {"schedule": "* * * * * ?", "sortColumn": "price", "sortOrder": "descending"}}}}""");
        api.append("orders", """
                {"id": "a", "seq": 1, "price": 99}
                {"id": "b", "seq": 1, "price": 5}
                {"id": "c", "seq": 1, "price": 30}
                {"id": "a", "seq": 2, "price": 20}""");

        Api.waitFor("the schedule to sort the segment and drop the original")
                .untilAsserted(() -> assertThat(api.segments("orders"))
                        .singleElement()
                        .asString()
                        .startsWith("sorted__"));
        assertThat(api.rows("orders"))
                .map(row -> row.get("id").asText() + row.get("price"))
                .containsExactly("c30", "a20", "b5");
        JsonNode plan = api.awaitInformedPlan("orders", SORT);
        assertThat(plan.get("subtasks")).isEmpty();
        assertThat(plan.findValuesAsText("code")).containsExactly("SORTED");
        assertThat(api.get("/tasks/" + SORT).ok().json().findValuesAsText("triggeredBy"))
                .containsExactly("CRON_TRIGGER");

        winnow.stop();
        assertThat(winnow.exitCode()).isZero();
        assertThat(winnow.output()).contains("controller.task.scheduler.enabled=true", "Sorted 3 rows", "Stopped");
        assertThat(winnow.complaints()).isEmpty();
    }

    @Test
    void holdsTheSpiForAuthorsAndNoUnusedLibrary() throws Exception {
        assertThat(home.resolve("spi/winnow-task-spi.pom"))
                .content()
                .contains("<groupId>io.winnow</groupId>", "<version>" + Distribution.VERSION, "jspecify")
                .doesNotContain("<parent>", "${", "junit");
        Map<String, String> entries = Map.of(".jar", "class", "-sources.jar", "java", "-javadoc.jar", "html");
        for (Map.Entry<String, String> entry : entries.entrySet()) {
            try (ZipFile jar = new ZipFile(
                    home.resolve("spi/winnow-task-spi" + entry.getKey()).toFile())) {
                assertThat(jar.stream())
                        .map(ZipEntry::getName)
                        .contains("io/winnow/spi/TaskPlugin." + entry.getValue());
            }
        }
        // An exclusion holds for one path to a library, and a new dependency may open another.
        assertThat(home.resolve("lib"))
                .isDirectoryNotContaining("glob:**/{jsr305,checker-qual,error_prone,j2objc,audience,javax.annotation,"
                        + "listenablefuture,jaxb-api,stax-api,activation,commons-cli,commons-math-}*");
    }

    @Test
    void aBrokenOrDuplicateJarStopsTheStartByName() throws Exception {
        byte[] jar = Files.readAllBytes(PLUGIN);
        Path first = Files.write(home.resolve("plugins/first.jar"), Arrays.copyOf(jar, jar.length / 2));
        assertThat(ended(1, "start", "--port", "0")).contains("plugins/first.jar: it is not a readable jar");

        Files.write(first, jar);
        Files.copy(home.resolve("examples/plugin/winnow-example-plugin.jar"), home.resolve("plugins/second.jar"));
        assertThat(ended(1, "start", "--port", "0")).containsPattern("first.jar and .*second.jar both provide " + SORT);

        Files.writeString(processes.folder().resolve("elsewhere"), "plugins.dir=" + processes.temporaryFolder());
        assertThat(ended(0, "settings", "-c", "elsewhere")).doesNotContain(SORT);
    }

    @Test
    void exitCodesAreAsDocumented() throws Exception {
        assertThat(home.resolve("LICENSE")).isRegularFile();
        assertThat(ended(0, "--help")).contains("Usage: winnow");
        assertThat(ended(0, "--version")).contains("winnow " + Distribution.VERSION);
        assertThat(ended(2, "settings", "--no-such-option")).contains("--no-such-option");
        assertThat(ended(2, "settings", "--conf", "absent")).contains("Cannot read absent");
        assertThat(ended(2, "settings", "--conf=absent")).contains("Cannot read absent");

        try (RandomAccessFile huge =
                new RandomAccessFile(processes.folder().resolve("huge").toFile(), "rw")) {
            huge.setLength(500_000_000);
        }
        assertThat(ended(3, "settings", "-c", "huge")).contains("Out of memory");
        assertThat(ended(3, "zookeeper", "-c", "huge")).contains("OutOfMemoryError");

        environment.put("WINNOW_CONF", "named");
        assertThat(ended(2, "settings")).contains("Cannot read named");

        Files.writeString(processes.folder().resolve("broken.xml"), "<configuration>");
        environment.put("WINNOW_LOG_CONF", "broken.xml");
        assertThat(ended(2, "settings")).contains("The log config cannot be used");
        environment.put("WINNOW_LOG_LEVEL", "loud");
        assertThat(ended(2, "settings")).contains("WINNOW_LOG_LEVEL is loud");
    }

    @Test
    void aControllerThatIsStoppedGivesUpTheLeadAtOnce() throws Exception {
        Path folder = processes.folder();
        try (ZooKeeperNode node = ZooKeeperNode.start(new ZooKeeperSettings("127.0.0.1", 0, folder.resolve("zk")))) {
            Files.write(
                    folder.resolve("own"), List.of("controller.port=0", "controller.zk.str=" + node.connectString()));
            Files.writeString(folder.resolve("own log.xml"), """
                    <configuration>
                      <appender name="file" class="ch.qos.logback.core.FileAppender">
                        <file>own.log</file>
                        <encoder><pattern>%msg token=hunter2%n</pattern></encoder>
                      </appender>
                      <logger name="io.winnow" level="${winnow.log.level:-OFF}"/>
                      <root level="OFF"><appender-ref ref="file"/></root>
                    </configuration>""");
            environment.putAll(Map.of("WINNOW_LOG_CONF", "own log.xml", "WINNOW_LOG_LEVEL", "info"));
            WinnowProcess controller = winnow("controller", "-c", "own");
            controller.api();

            try (ZooKeeper zooKeeper = new ZooKeeper(node.connectString(), 30_000, event -> {})) {
                String leader = "/WinnowCluster/CONTROLLER/LEADER";
                assertThat(zooKeeper.exists(leader, false)).isNotNull();
                controller.stop();
                assertThat(zooKeeper.exists(leader, false)).isNull();
            }
            assertThat(controller.exitCode()).isZero();
            assertThat(Files.readString(folder.resolve("own.log")))
                    .contains("controller.sweep.frequencyPeriod=5m", "Stopped token=*****");
        }
    }

    private WinnowProcess winnow(String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(home.resolve("bin/winnow").toString()));
        command.addAll(List.of(arguments));
        return processes.launch(arguments[0], command, environment);
    }

    private String ended(int exitCode, String... arguments) throws Exception {
        WinnowProcess process = winnow(arguments);
        assertThat(process.exitCode()).as(process.output()).isEqualTo(exitCode);
        return process.output();
    }
}
