package io.winnow.controller.files;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.cluster.OwnedFolder;
import io.winnow.table.config.FileSources;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.TableConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTasksTest {
    private static final String ROW = "id\n1\n";

    private Dock dock;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        dock = new Dock(folder);
    }

    @Test
    void everyFileIsLoadedOrHasAReason() throws IOException {
        Map<String, String> expected = Map.ofEntries(
                entry("a.CSV", "LOAD"),
                entry("dt=1/deep/b.jsonl.gz", "LOAD"),
                entry("_day=1/c.parquet", "LOAD"),
                entry("_SUCCESS", "HIDDEN"),
                entry("_x=1.csv", "HIDDEN"),
                entry("dt=1/.b.csv.crc", "HIDDEN"),
                entry("_temporary/0/dt=1/part-0.csv", "HIDDEN"),
                entry(".staging/d.csv", "HIDDEN"),
                entry("e.csv._COPYING_", "HIDDEN"),
                entry("e.csv.part", "HIDDEN"),
                entry("dt=1_$folder$", "HIDDEN"),
                entry("notes.txt", "UNKNOWN_FORMAT"));
        for (String name : expected.keySet()) {
            dock.write(name, ROW);
        }
        assertThat(dock.verdicts(Map.of())).isEqualTo(expected);

        dock.write("empty.csv", "");
        Files.createSymbolicLink(dock.in.resolve("link.csv"), dock.in.resolve("a.CSV"));
        assertThat(dock.verdicts(Map.of("inputFormat", "CSV")))
                .contains(entry("empty.csv", "EMPTY"), entry("link.csv", "SYMBOLIC_LINK"), entry("notes.txt", "LOAD"));
    }

    @Test
    void theFolderItselfMayBeHiddenOrBeOneFile() throws IOException {
        Path file = dock.write(".drop/a.csv", ROW);

        for (Path named : List.of(file, file.getParent())) {
            assertThat(dock.verdicts(Map.of("inputDirURI", named.toString()))).isEqualTo(Map.of(".drop/a.csv", "LOAD"));
        }
    }

    @Test
    void neitherTheDeepStoreNorARolesFolderIsLookedIntoFromAbove() throws IOException {
        OwnedFolder.claim(dock.in.resolve("server"), "any").close();
        dock.write("server/copy.csv", ROW);
        dock.write("a.csv", ROW);
        dock.loadNext();

        assertThat(dock.verdicts(Map.of("inputDirURI", dock.root.toString(), "inputFormat", "csv"))
                        .keySet())
                .contains("a.csv")
                .noneMatch(name -> name.contains("/store/") || name.startsWith("server/"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            glob:**/*.csv,           s3://b/x/a.csv,          true
            glob:/*.csv,             file:///x/a.csv,         false
            glob:s3://b/x/*.csv,     s3://b/x/a.csv,          true
            glob:s3://b/x/*.csv,     s3://b/x/y/a.csv,        false
            glob:**/*.csv,           s3://b/Köln.csv,         true
            glob:/x/a b.{csv},       file:///x/a%20b.csv,     true
            regex:.*/dt=2024-.*,     file:///dt=2024-01/a,    true
            regex:s3://b/a,          s3://b/a,                true
            regex:a\\.csv,           file:///x/a.csv,         false
            """)
    void aPatternIsHeldAgainstTheWholePath(String pattern, String uri, boolean matches) {
        assertThat(FileSource.parse(Map.of("includeFileNamePattern", pattern))
                        .included()
                        .test(uri))
                .isEqualTo(matches);
    }

    @Test
    void aFileThatTwoMapsWantGoesOnceAndByTheFirst() throws IOException {
        dock.write("a.csv", ROW);
        dock.write("b.csv", ROW);
        dock.write("c.csv", ROW);
        dock.configure(List.of(
                Map.of(
                        "inputDirURI",
                        dock.in + "/",
                        "excludeFileNamePattern",
                        "regex:.*[bc].csv",
                        "recordReader.prop.delimiter",
                        "\t"),
                Map.of("inputDirURI", dock.in.toUri().toString(), "includeFileNamePattern", "glob:**/[ab].csv"),
                Map.of("inputDirURI", dock.in + "/missing")));

        FileTasks.Planned planned = dock.plan(Map.of());
        assertThat(planned.plan().subtasks())
                .extracting(subtask -> subtask.parameters().get("recordReader.prop.delimiter"))
                .containsExactly("\t", null);
        assertThat(dock.verdict("c.csv")).isEqualTo("EXCLUDED");
        assertThat(planned.skippedBy()).isEqualTo(Map.of("EXCLUDED", 1L, "UNLISTED", 1L));
        assertThatThrownBy(() -> FileTasks.requireWhole(Map.of(), planned.plan(), planned.skippedBy()))
                .hasMessageContaining("finds nothing at " + dock.in + "/missing");
    }

    @Test
    void aRunTakesTheFirstFilesByPathAndNamesOnlySomeOfTheRest() throws IOException {
        for (int number = 0; number < 150; number++) {
            dock.write("%03d.csv".formatted(number), ROW);
        }
        Instant written = dock.log.state().committedAt();
        Files.setLastModifiedTime(dock.in.resolve("000.csv"), FileTime.from(written));

        FileTasks.Planned planned = dock.plan(Map.of("tableMaxNumTasks", "3", "minFileAge", "1h"));
        assertThat(planned.plan().subtasks())
                .extracting(subtask -> dock.nameOf(subtask.inputs().get(0)))
                .containsExactly("001.csv", "002.csv", "003.csv");
        assertThat(planned.skippedBy()).isEqualTo(Map.of("TOO_YOUNG", 1L, "OVER_LIMIT", 146L));
        assertThat(planned.plan().skipped()).hasSize(101);
        FileTasks.requireWhole(Map.of("tableMaxNumTasks", "3"), planned.plan(), planned.skippedBy());
        assertThatThrownBy(() -> FileTasks.requireWhole(Map.of(), planned.plan(), planned.skippedBy()))
                .hasMessageContaining("there are 146 more");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            input.fs.prop.endpoint,      http://127.0.0.1:1,  input.fs.prop.endpoint is not supported
            input.fs.prop.secretKey,     hush,                input.fs.prop.secretKey is not supported
            input.fs.prop.roleArn,       hush,                input.fs.prop.roleArn is not supported
            recordReader.className,      com.example.Reader,  only the built-in readers
            inputFormat,                 orc,                 "orc" is not supported
            includeFileNamePattern,      *.csv,               must start with glob: or regex:
            excludeFileNamePattern,      regex:(,             Unclosed group
            recordReader.prop.delimeter, ;,                   recordReader.prop.delimeter is not an option
            inputDirURI,                 s3://bucket/a,       controller.ingestion.roots
            """)
    void whatCannotWorkIsRefusedInATableAndInARequest(String key, String value, String words) {
        Map<String, String> map =
                key.equals("inputDirURI") ? Map.of(key, value) : Map.of("inputDirURI", dock.in.toString(), key, value);

        assertThatThrownBy(() -> dock.tasks.checkTable(dock.parse(List.of(map)).value(), Map.of()))
                .hasMessageContaining(words)
                .hasMessageNotContaining("hush");
        assertThatThrownBy(() -> dock.tasks.checkSettings(map))
                .hasMessageContaining(words)
                .hasMessageNotContaining("hush");
    }

    @Test
    void whatHasNoEffectIsReported() {
        Parsed<TableConfig> parsed = dock.parse(List.of(
                Map.of("inputDirURI", dock.in.toString(), "input.fs.prop.region", "us-west-2", "inputFormatt", "csv"),
                Map.of("inputFormat", "csv")));

        assertThat(parsed.unrecognizedProperties())
                .containsOnlyKeys("/ingestionConfig/batchIngestionConfig/batchConfigMaps/0/inputFormatt");
        assertThat(String.join("\n", parsed.warnings()))
                .contains("[0].input.fs.prop.region is kept but has no effect", "[1].inputDirURI is not set");
        assertThat(dock.tasks.checkTable(parsed.value(), Map.of()))
                .singleElement()
                .asString()
                .contains("load nothing");
        assertThat(dock.tasks.checkTable(
                        dock.parse(List.of()).value(), Map.of(FileSources.TASK_TYPE, Map.of("push.mode", "tar"))))
                .satisfiesExactly(
                        first -> assertThat(first).contains("push.mode has no effect"),
                        second -> assertThat(second).contains("nothing to load from"));
        assertThatThrownBy(() -> dock.tasks.checkSettings(Map.of("where", "id > 1")))
                .hasMessageContaining("where cannot choose among files");
    }

    @Test
    void aGlobThatCanMatchNoPathIsRefused() {
        for (String glob : List.of("glob:*.csv", "glob:file:///data/*.csv")) {
            assertThatThrownBy(() -> dock.tasks.checkSettings(Map.of("excludeFileNamePattern", glob)))
                    .hasMessageContainingAll("can never match", "glob:**/*.csv");
        }
    }
}
