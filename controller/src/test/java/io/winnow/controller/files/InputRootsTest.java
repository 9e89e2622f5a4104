package io.winnow.controller.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the cases, T stands for the test's folder. */
class InputRootsTest {
    private Path top;
    private InputRoots roots;

    @BeforeEach
    void layOut(@TempDir Path folder) throws IOException {
        top = folder.toRealPath();
        for (String name : List.of("data/in", "data/store", "data2", "disk")) {
            Files.createDirectories(top.resolve(name));
        }
        Files.createSymbolicLink(top.resolve("data/out"), top.resolve("data2"));
        Files.createSymbolicLink(top.resolve("data/alias"), top.resolve("data/in"));
        Files.createSymbolicLink(top.resolve("data/back"), top.resolve("data/store"));
        Files.createSymbolicLink(top.resolve("mount"), top.resolve("disk"));
        roots = new InputRoots(
                InputRoots.SETTING.parse("%s/data/, file://%1$s/mount ,s3://bucket/a".formatted(top)),
                List.of(top + "/data/store", "s3://bucket/a/store/"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            T/data,                 file://T/data
            T/data/./in/,           file://T/data/in
            file:T/data/in,         file://T/data/in
            file://T/data/alias,    file://T/data/in
            T/data/not/yet,         file://T/data/not/yet
            T/data/a b%,            file://T/data/a%20b%25
            file://T/data/a%20b,    file://T/data/a%20b
            file://T/data/a b,      file://T/data/a%20b
            file://T/data/é%20b,    file://T/data/%C3%A9%20b
            file://T/data/a#1?,     file://T/data/a%231%3F
            file://localhostT/data, file://T/data
            T/data/store2,          file://T/data/store2
            T/mount/x,              file://T/disk/x
            s3://bucket/a/,         s3://bucket/a
            s3a://bucket/a/b c,     s3://bucket/a/b c
            """)
    void everySpellingOfOnePlaceGivesOneUri(String location, String uri) {
        assertThat(roots.admit(here(location))).isEqualTo(here(uri));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            T/data2,                      is not below
            T,                            is not below
            T/data/out,                   is not below
            T/data/out/not/yet,           is not below
            T/data/../data2,              without ..
            file://T/data/%2E%2E/data2,   without ..
            T/data/store,                 deep store
            T/data/back/orders,           deep store
            data/in,                      absolute path
            file://elsewhereT/data,       absolute path
            hdfs://T/data,                absolute path
            jar:file:T/data/a.jar!/a.csv, absolute path
            s3://bucket/ab,               is not below
            s3://bucket,                  is not below
            s3://bucket2/a,               is not below
            s3://bucket/a/../b,           without //
            s3://bucket/a//store,         without //
            s3://bucket/a/store/orders,   deep store
            s3://user@bucket/a,           expected s3://BUCKET
            """)
    void nothingElseIsAdmitted(String location, String words) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> roots.admit(here(location)))
                .withMessageContaining(words);
    }

    @Test
    void withoutRootsTheMessageNamesTheProperty() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new InputRoots(InputRoots.SETTING.parse(""), List.of()).admit(top.toString()))
                .withMessageContaining("controller.ingestion.roots");
    }

    @Test
    void aRootMustBeAPlace() {
        assertThatThrownBy(() -> InputRoots.SETTING.parse("/data,incoming"))
                .hasMessageContaining("controller.ingestion.roots")
                .hasMessageContaining("absolute path");
    }

    private String here(String text) {
        return text.replace("T", top.toString());
    }
}
