package io.winnow.controller.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.cluster.files.StagedFile;
import io.winnow.cluster.wire.Attempt;
import io.winnow.spi.data.TableType;
import io.winnow.spi.plan.Subtask;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.RetryPolicy;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.config.FileSources;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LoadedFile;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TaskState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileAttemptsTest {
    private static final String TWO_ROWS = "id\n1\n2\n";
    private static final String THREE_ROWS = TWO_ROWS + "3\n";

    private Dock dock;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        dock = new Dock(Files.createDirectory(folder.resolve("root")));
        dock.write("day/a.csv", TWO_ROWS);
    }

    @Test
    void theRowsTheCursorAndTheSubtasksEndAreOneCommitThatMayBeRepeated() throws IOException {
        Attempt attempt = dock.start(dock.record());
        Dock.Sent sent = dock.stage(attempt);
        long before = dock.log.state().version();

        dock.commit(sent);
        dock.commit(sent);

        assertThat(dock.log.state().version()).isEqualTo(before + 1);
        assertThat(dock.rows()).isEqualTo(2);
        assertThat(dock.status(attempt).state()).isEqualTo(TaskState.COMPLETED);
        assertThat(dock.status(attempt).outputs())
                .containsExactlyElementsOf(dock.table().segments().keySet());
        assertThat(dock.table().cursors())
                .isEqualTo(Map.of(dock.in.toUri() + "day/a.csv", "2 0 7@" + Dock.WRITTEN.toEpochMilli()));
    }

    @Test
    void theNextLeaderKnowsWhatIsLoadedAndWhatIsBad() throws IOException {
        dock.loadNext();
        dock.write("bad.csv", TWO_ROWS);
        fail(dock.start(dock.record()), AttemptFailure.Kind.FATAL, 3);

        LogState reread = new TableLog("t", dock.store, dock.pointers, Clock.systemUTC()).state();
        assertThat(dock.tasks
                        .plan(reread, reread.table(TableType.OFFLINE), Map.of(), Dock.WRITTEN)
                        .skippedBy())
                .isEqualTo(Map.of("LOADED", 1L, "DEAD_LETTER", 1L));
    }

    @Test
    void aSupersededAttemptNeitherReadsNorCommits() throws IOException {
        Attempt first = dock.start(dock.record());
        Dock.Sent late = dock.stage(first);
        fail(first, AttemptFailure.Kind.TIMEOUT, 2);
        Attempt second = dock.start(first.subtask());

        assertThatThrownBy(() -> dock.commit(late)).hasMessageContaining("superseded");
        assertThatThrownBy(() -> dock.stage(first)).hasMessageContaining("superseded");
        dock.commit(dock.stage(second));
        assertThatThrownBy(() -> dock.commit(late)).hasMessageContaining("already COMPLETED");
        assertThat(dock.rows()).isEqualTo(2);
    }

    @Test
    void aSecondPlanForTheFileMeetsItsClaimAndThenItsCursor() throws IOException {
        Subtask stale = dock.plan(Map.of()).plan().subtasks().get(0);
        Attempt attempt = dock.start(dock.record(stale));

        assertThat(dock.verdict("day/a.csv")).isEqualTo("CLAIMED");
        assertThatThrownBy(() -> dock.record(stale)).hasMessageContaining("is claimed by");
        dock.commit(dock.stage(attempt));
        Dock.Sent again = dock.stage(dock.start(dock.record(stale)));
        assertThatThrownBy(() -> dock.commit(again)).hasMessageContaining("Nothing was committed");
        assertThat(dock.rows()).isEqualTo(2);
    }

    @Test
    void aFileThatGrowsWhileItIsReadIsLoadedWholeByTheNextRun() throws IOException {
        Attempt attempt = dock.start(dock.record());
        Dock.Sent half = dock.stage(attempt);
        dock.write("day/a.csv", THREE_ROWS);

        assertThatThrownBy(() -> dock.commit(half)).hasMessageContaining("changed or went");
        assertThat(dock.status(attempt).state()).isEqualTo(TaskState.CANCELLED);
        dock.loadNext();
        assertThat(dock.rows()).isEqualTo(3);
    }

    @Test
    void aChangedFileIsReportedUnlessItGaveNoRows() throws IOException {
        dock.loadNext();
        dock.write("b.csv", "id\n");
        dock.loadNext();
        assertThat(dock.verdict("b.csv")).isEqualTo("LOADED");

        dock.write("day/a.csv", THREE_ROWS);
        dock.write("b.csv", THREE_ROWS);
        dock.loadNext();

        assertThat(dock.verdicts(Map.of())).isEqualTo(Map.of("day/a.csv", "CHANGED", "b.csv", "LOADED"));
        assertThat(dock.rows()).isEqualTo(5);
    }

    @Test
    void aFolderThatBecomesALinkAfterThePlanLeadsNowhere() throws IOException {
        Attempt attempt = dock.start(dock.record());
        Path outside = Files.move(dock.in.resolve("day"), dock.root.resolveSibling("outside"));
        Files.createSymbolicLink(dock.in.resolve("day"), outside);

        assertThatThrownBy(() -> dock.stage(attempt)).hasMessageContaining("symbolic link leads out");
    }

    @Test
    void damagedSegmentsAndThoseOfAnOlderSchemaOrModeAreRefused() throws IOException {
        Dock.Sent sent = dock.stage(dock.start(dock.record()));
        StagedFile older = new StagedFile(
                sent.header().attempt(),
                Map.of("columns", "7"),
                false,
                0,
                sent.header().segments());
        StagedFile otherMode = new StagedFile(
                sent.header().attempt(), Map.of(), true, 0, sent.header().segments());

        assertThatThrownBy(() -> dock.commit(new Dock.Sent(older, sent.segments())))
                .hasMessageContaining("columns changed");
        assertThatThrownBy(() -> dock.commit(new Dock.Sent(otherMode, sent.segments())))
                .hasMessageContaining("The table or its columns changed");
        sent.segments()[10]++;
        assertThatThrownBy(() -> dock.commit(sent)).hasMessageContaining("CRC");
        assertThat(dock.rows()).isZero();
    }

    @Test
    void aRefusedFileWaitsUntilItOrTheWayOfReadingItChanges() throws IOException {
        fail(dock.start(dock.record()), AttemptFailure.Kind.FATAL, 3);

        assertThat(dock.plan(Map.of()).plan().skipped()).singleElement().satisfies(skip -> {
            assertThat(skip.code()).isEqualTo("DEAD_LETTER");
            assertThat(skip.reason()).endsWith("the cause");
        });
        assertThat(dock.verdicts(Map.of("recordReader.prop.delimiter", ";"))).containsValue("LOAD");
        dock.write("day/a.csv", THREE_ROWS);
        dock.loadNext();
        assertThat(dock.table().upkeep().control(FileSources.TASK_TYPE).quarantined())
                .isEmpty();
    }

    @Test
    void aFileThatKeepsTimingOutIsGivenUpUntilTheTableIsSaved() {
        fail(dock.start(dock.record()), AttemptFailure.Kind.TIMEOUT, 1);
        fail(dock.start(dock.record()), AttemptFailure.Kind.TIMEOUT, 1);
        assertThat(dock.verdict("day/a.csv")).isEqualTo("DEAD_LETTER");

        dock.configure(List.of(Map.of("inputDirURI", dock.in.toString())));
        fail(dock.start(dock.record()), AttemptFailure.Kind.TIMEOUT, 1);
        assertThat(dock.verdict("day/a.csv")).isEqualTo("LOAD");
    }

    private void fail(Attempt attempt, AttemptFailure.Kind kind, int maxAttempts) {
        dock.log.commit(TaskSteps.fail(
                attempt.subtask(),
                attempt.token(),
                AttemptFailure.of(kind, "the cause"),
                new RetryPolicy(maxAttempts, Duration.ZERO, Duration.ZERO, 2)));
    }

    @Test
    void aTableThatRemembersManyFilesStoresThemAllLessOften() throws IOException {
        Map<String, String> loaded = new TreeMap<>();
        for (int index = 0; index < 2_000; index++) {
            loaded.put("file:///in/" + index, new LoadedFile(1, 0, "stamp").cursor());
        }
        for (int commit = 0; commit < 110; commit++) {
            Map<String, String> moved = commit == 0 ? loaded : Map.of();
            dock.log.commit((state, now) -> List.of(new Change.Append(TableType.OFFLINE, List.of(), moved)));
        }

        assertThat(dock.store.list("t-1/manifests")).isEmpty();
    }
}
