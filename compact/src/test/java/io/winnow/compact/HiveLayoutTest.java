package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class HiveLayoutTest extends Workbench {
    @Test
    void fiveThousandFilesInThirtyPartitionsBecomeThirty() throws Exception {
        // Few ids and versions, so that most keys tie, across files and within one.
        execute(
                "COPY (SELECT i // 8 AS file, hash(i) % 40 AS id, hash(i, 1) % 3 AS version, 'row ' || i AS note FROM range(40000) t(i))"
                        + " TO '" + home.resolve("flat") + "' (FORMAT parquet, PARTITION_BY file)");
        for (int file = 0; file < 5000; file++) {
            Path folder = Files.createDirectories(in.resolve("dt=2024-01-%02d".formatted(file % 30 + 1)));
            Files.move(
                    home.resolve("flat/file=" + file + "/data_0.parquet"), folder.resolve("part-" + file + ".parquet"));
        }
        execute("CREATE TABLE source AS " + input("filename = true", "file_row_number = true"));
        assertThat(query("SELECT count(DISTINCT filename), count(*) FROM source"))
                .containsExactly("5000|40000");

        Outcome all = compact(settings());
        assertThat(files(out)).hasSize(30).contains("dt=2024-01-07/part-00000.parquet");
        assertThat(all.totals().rows()).isEqualTo(40_000);
        assertOutputIs("SELECT id, version, note, dt FROM source");

        out = home.resolve("deduplicated");
        compact(highest("version", "dt", "id"));
        assertThat(files(out)).hasSize(30);
        assertOutputIs("SELECT id, version, note, dt FROM source QUALIFY row_number() OVER"
                + " (PARTITION BY dt, id ORDER BY version DESC, filename DESC, file_row_number DESC) = 1");
    }

    @Test
    void partitionFoldersKeepTheirNamesAndPlainOnesBelowThemAreMerged() throws Exception {
        write("city=a%2Fb c/_h=1/000000_0", "SELECT 1 AS n");
        write("city=a%2Fb c/_h=1/batch/x.pq", "SELECT 2 AS n");
        write("city=__HIVE_DEFAULT_PARTITION__/_h=1/x.parquet", "SELECT 3 AS n");

        compact(settings());

        assertThat(files(out))
                .containsExactly(
                        "city=__HIVE_DEFAULT_PARTITION__/_h=1/part-00000.parquet",
                        "city=a%2Fb c/_h=1/part-00000.parquet");
        assertThat(query("SELECT n, city " + output() + " ORDER BY n")).containsExactly("1|a/b c", "2|a/b c", "3|null");
    }

    @Test
    void whatIsSkippedIsNamed() throws Exception {
        write("a.parquet", "SELECT 1 AS n");
        write("_temporary/0/b.parquet", "SELECT 2 AS n");
        write(".c.parquet", "SELECT 3 AS n");
        Files.createFile(in.resolve("_SUCCESS"));
        Files.writeString(in.resolve(".a.parquet.crc"), "crc");
        Files.createFile(in.resolve("unfinished.parquet"));
        Files.writeString(in.resolve("notes.txt"), "hello");

        Outcome outcome = compact(
                new CompactSettings(Places.local(in, out), List.of(), Optional.empty(), 1 << 20, List.of("*.txt")));

        assertThat(query(output())).containsExactly("1");
        assertThat(TextReport.of(outcome, Duration.ZERO))
                .contains(
                        "Skipped 2 _SUCCESS or .crc files.",
                        "_):\n  .c.parquet\n  _temporary\n",
                        "(0 bytes):\n  unfinished.parquet\n",
                        "--exclude:\n  notes.txt\n");
    }

    @Test
    void aFolderWithoutRowsKeepsItsSchema() throws Exception {
        write("a.parquet", "SELECT 1 AS n, ['x'] AS tags WHERE false");

        compact(settings("n"));

        assertThat(query(output())).isEmpty();
        assertThat(types(output())).containsExactly("n|INTEGER", "tags|VARCHAR[]");
    }

    @Test
    void noOutputExceedsTheTargetAndTheirNamesKeepTheOrder() throws Exception {
        for (int file = 0; file < 3; file++) {
            write(
                    file + ".parquet",
                    "SELECT i, md5(i::VARCHAR) AS text, [{'a': i}] AS nested FROM range(%d, %d) t(i)"
                            .formatted(file * 9000, file * 9000 + 9000));
        }

        compact(sized(100_000));

        List<Long> sizes = files(out).stream()
                .map(name -> out.resolve(name).toFile().length())
                .toList();
        assertThat(sizes).hasSizeGreaterThan(3).allMatch(size -> size <= 100_000);
        assertThat(sizes.subList(0, sizes.size() - 1)).allMatch(size -> size >= 85_000);
        List<String> rows = query(input());
        assertThat(query(output())).isEqualTo(rows);

        // Winnow's own row groups are copied, so they take another path.
        in = out;
        out = home.resolve("again");
        compact(sized(150_000));
        assertThat(query(output())).isEqualTo(rows);
    }
}
