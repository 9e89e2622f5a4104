package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.winnow.table.error.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetyTest extends Workbench {
    private static final String ROWS = "SELECT i, md5(i::VARCHAR) AS text FROM range(3000) t(i)";

    @Test
    void aRunAddsOutAndChangesNothingElse() throws Exception {
        write("a.parquet", ROWS);
        Files.createDirectory(out);
        Map<Path, String> before = everything();

        compact(settings());

        Map<Path, String> after = everything();
        assertThat(after.remove(out.resolve("part-00000.parquet"))).isNotEmpty();
        assertThat(after).isEqualTo(before);
    }

    @Test
    void anEmptyOutKeepsItsPermissions() throws Exception {
        write("a.parquet", ROWS);
        for (String mode : List.of("rwx------", "rwxrwx---")) {
            out = Files.createDirectory(home.resolve(mode));
            Files.setPosixFilePermissions(out, PosixFilePermissions.fromString(mode));

            compact(settings());

            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out)))
                    .isEqualTo(mode);
        }
    }

    @Test
    void theWorkingFolderCannotBeOut() throws Exception {
        write("a.parquet", ROWS);
        out = Path.of(".");

        assertRefused(settings(), ErrorCode.INVALID_REQUEST, "is the working folder");
    }

    @Test
    void planningWritesNothing() throws Exception {
        write("p=1/a.parquet", ROWS);
        write("p=1/b.parquet", ROWS);
        Map<Path, String> before = everything();

        Plan plan = new Compactor(RESOURCES).plan(highest("text", "i"));

        assertThat(everything()).isEqualTo(before);
        assertThat(TextReport.of(plan))
                .containsPattern("p=1 +2 +6,000 ")
                .contains("text: string", "the highest text", "Nothing was written");
        JsonNode json = new ObjectMapper().readTree(JsonReport.of(plan));
        assertThat(json.at("/folders/0/before/rows").asLong()).isEqualTo(6000);
        assertThat(json.has("after")).isFalse();
    }

    @Test
    void everyUnreadableFileIsNamed() throws Exception {
        byte[] whole = Files.readAllBytes(write("a.parquet", ROWS));
        Files.write(in.resolve("cut.parquet"), Arrays.copyOf(whole, whole.length / 2));
        Files.writeString(in.resolve("rows.csv"), "i,text\n1,hello there\n");

        assertRefused(settings(), ErrorCode.DAMAGED_STORE, "2 files", "cut.parquet", "rows.csv", "--exclude");
    }

    @Test
    void aBrokenLinkIsNamed() throws Exception {
        write("a.parquet", ROWS);
        Files.createSymbolicLink(in.resolve("b.parquet"), home.resolve("gone"));

        assertRefused(settings(), ErrorCode.DAMAGED_STORE, "b.parquet: it is a broken link");
    }

    @Test
    void damageInTheLastFolderLeavesNoOut() throws Exception {
        write("p=1/a.parquet", ROWS);
        write("p=2/a.parquet", ROWS);
        Path damaged = write("p=3/a.parquet", ROWS + " LIMIT 500");
        byte[] bytes = Files.readAllBytes(damaged);
        Arrays.fill(bytes, 4, 200, (byte) 0xff);
        Files.write(damaged, bytes);
        out = home.resolve("new/parent/out");

        assertRefused(settings(), ErrorCode.DAMAGED_STORE, damaged.toString());
        assertRefused(settings("i"), ErrorCode.DAMAGED_STORE, damaged.toString());
    }

    @Test
    void aTargetBelowOneRowIsRefused() throws Exception {
        write("a.parquet", ROWS);

        assertRefused(sized(100), ErrorCode.TOO_LARGE, "--target-size allows 100");
    }

    @Test
    @Timeout(30)
    void anInterruptLeavesNothing() throws Exception {
        write("a.parquet", ROWS);
        Map<Path, String> before = everything();
        Compactor compactor = new Compactor(RESOURCES);
        Plan plan = compactor.plan(settings());
        Thread caller = Thread.currentThread();

        assertThatThrownBy(() -> compactor.run(plan, fraction -> {
                    if (fraction == 1) {
                        caller.interrupt();
                        while (!Thread.currentThread().isInterrupted()) {
                            Thread.onSpinWait();
                        }
                    }
                }))
                .isInstanceOf(InterruptedException.class);

        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void aFileThatChangesAfterPlanningStopsTheRun() throws Exception {
        write("a.parquet", ROWS + " LIMIT 5");
        Compactor compactor = new Compactor(RESOURCES);
        Plan plan = compactor.plan(settings());
        write("a.parquet", ROWS);

        assertThatThrownBy(() -> compactor.run(plan, fraction -> {})).hasMessageContaining("a.parquet changed");
        assertThat(out).doesNotExist();
    }

    @Test
    void outMustBeNewAndApartFromIn() throws Exception {
        write("a.parquet", ROWS);
        Files.writeString(Files.createDirectory(out).resolve("precious"), "x");
        assertRefused(settings(), ErrorCode.INVALID_REQUEST, "not empty");

        out = Files.createSymbolicLink(home.resolve("alias"), in).resolve("sub/out");
        assertRefused(settings(), ErrorCode.INVALID_REQUEST, "lies inside IN");

        out = home;
        assertRefused(settings(), ErrorCode.INVALID_REQUEST, "IN lies inside OUT");
    }

    @ParameterizedTest
    @CsvSource({"_delta_log/0.json, Delta", ".hoodie/hoodie.properties, Hudi", "metadata/v1.metadata.json, Iceberg"})
    void aTableWithALogIsRefusedFromAboveAndFromWithin(String log, String format) throws Exception {
        write("table/data/p=1/a.parquet", ROWS);
        Path file = in.resolve("table").resolve(log);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "{}");

        assertRefused(settings(), ErrorCode.UNSUPPORTED_FORMAT, format);
        in = in.resolve("table/data/p=1");
        assertRefused(settings(), ErrorCode.UNSUPPORTED_FORMAT, format);
    }
}
