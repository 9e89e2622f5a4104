package io.winnow.controller.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.state.Segment;
import io.winnow.table.store.LocalFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckedFilesTest {
    private Instant now = Instant.EPOCH;
    private final CheckedFiles files = new CheckedFiles(20, ((InstantSource) () -> now).withZone(ZoneOffset.UTC));
    private final List<String> fetched = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void copiesAreReusedAndTheLeastRecentlyUsedGoesFirst() throws IOException {
        for (String name : List.of("a", "b", "a", "c", "a")) {
            try (CheckedFiles.Use use = files.new Use()) {
                assertThat(open(use, name)).exists();
            }
        }
        assertThat(fetched).containsExactly("a", "b", "c");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void aCopyInUseStaysAndAQueryThatNeedsTooMuchIsRefused() throws IOException {
        try (CheckedFiles.Use use = files.new Use()) {
            List<Path> held = List.of(open(use, "a"), open(use, "b"));
            assertThatThrownBy(() -> open(use, "c")).hasMessageContaining("controller.query.cacheSize");
            assertThat(held).allMatch(Files::exists);
        }
        assertThat(folder.toFile().list()).hasSize(2);
    }

    @Test
    void aQueryThatCannotFitLeavesTheOtherCopiesAndAnIdleOneGoes() throws IOException {
        try (CheckedFiles.Use use = files.new Use()) {
            open(use, "a");
        }
        try (CheckedFiles.Use use = files.new Use()) {
            use.expect(30);
            assertThatThrownBy(() -> open(use, "b")).hasMessageContaining("controller.query.cacheSize");
        }
        files.evictIdle();
        assertThat(folder.toFile().list()).containsExactly("a");
        now = now.plusSeconds(3601);
        files.evictIdle();
        assertThat(folder).isEmptyDirectory();
    }

    private Path open(CheckedFiles.Use use, String name) throws IOException {
        return use.open(new Segment(name, name, 0, 0, 0, 1, 10, 0, name, null, 1, Instant.EPOCH, Map.of()), segment -> {
            fetched.add(name);
            return LocalFile.copy(Files.createFile(folder.resolve(name)));
        });
    }
}
