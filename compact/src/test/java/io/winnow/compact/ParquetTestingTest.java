package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs on the valid files of github.com/apache/parquet-testing that {@code -Dparquet.testing=FOLDER} holds. */
@EnabledIfSystemProperty(named = "parquet.testing", matches = ".+")
class ParquetTestingTest extends Workbench {
    static List<Path> samples() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("parquet.testing")))) {
            return files.filter(file -> file.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aFileAndItsCopyGiveItsRowsTwiceInItsTypes(Path sample) throws Exception {
        Files.copy(sample, in.resolve("a.parquet"));
        Files.copy(sample, in.resolve("b.parquet"));

        compact(settings());

        assertThat(files(out)).containsExactly("part-00000.parquet");
        List<String> once = query(expected(sample));
        assertThat(query(output()))
                .isNotEmpty()
                .isEqualTo(Stream.concat(once.stream(), once.stream()).toList());
        assertThat(schema(out.resolve("part-00000.parquet"))).isEqualTo(schema(sample));
    }

    private static String expected(Path sample) {
        String name = sample.getFileName().toString();
        Path csv = sample.resolveSibling(name.replace(".parquet", "_expect.csv"));
        if (Files.exists(csv)) {
            return "FROM read_csv('" + csv + "', header = true, all_varchar = true, allow_quoted_nulls = false)";
        }
        return "FROM read_parquet('" + sample + "')";
    }
}
