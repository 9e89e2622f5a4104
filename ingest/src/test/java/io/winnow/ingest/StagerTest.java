package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.CSV;
import static io.winnow.ingest.TestTable.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.ingest.TestTable.Posted;
import io.winnow.segment.Crc;
import io.winnow.segment.io.ParquetFiles;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.config.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StagerTest {
    private static final long UNLIMITED = Long.MAX_VALUE;

    private final TestTable table = TestTable.of("id LONG", "noise STRING");

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({"1,64", "4,64", "4,4", "5,4", "16,4", "23,2"})
    void givesEachPartitionOneSegmentInBodyOrder(int partitions, int openFiles) {
        Posted posted = table.withModulo("id", partitions)
                .post("text/csv", ids(200), new StagingLimits(UNLIMITED, UNLIMITED, UNLIMITED, openFiles));
        assertThat(posted.batch().segments())
                .extracting(StagedSegment::partition)
                .isEqualTo(IntStream.range(0, partitions).boxed().toList());
        assertThat(posted.rows()).extracting(row -> row.get(0)).isEqualTo(byPartition(200, partitions));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 64})
    void rollsAtTheRowLimitInOrder(int openFiles) {
        Posted posted = table.withModulo("id", 3)
                .post("text/csv", ids(75), new StagingLimits(10, UNLIMITED, UNLIMITED, openFiles));
        assertThat(posted.batch().segments())
                .extracting(
                        segment -> segment.partition() + ":" + segment.file().rows())
                .containsExactly("0:10", "0:10", "0:5", "1:10", "1:10", "1:5", "2:10", "2:10", "2:5");
        assertThat(posted.rows()).extracting(row -> row.get(0)).isEqualTo(byPartition(75, 3));
    }

    @Test
    void rollsAtTheSizeLimitAcrossRowGroups() {
        Posted posted = table.post("text/csv", ids(30_000), new StagingLimits(UNLIMITED, 200_000, 50_000, 64));
        assertThat(posted.batch().segments())
                .hasSizeBetween(3, 6)
                .allSatisfy(segment -> assertThat(segment.file().bytes()).isLessThan(220_000));
    }

    @Test
    void flushesRowGroupsToStayWithinTheBudget() throws IOException {
        TestTable split = table.withModulo("id", 4);
        StagedBatch batch = Stager.stage(
                new RowInput(ids(30_000), "text/csv"),
                split.schema(),
                split.config(),
                scratch,
                new StagingLimits(UNLIMITED, UNLIMITED, 400_000, 64));
        assertThat(batch.segments()).hasSize(4);
        for (StagedSegment segment : batch.segments()) {
            assertThat(segment.file().crc()).isEqualTo(Crc.of(segment.file().path()));
            try (ParquetFileReader file = ParquetFiles.open(segment.file().path())) {
                assertThat(file.getRowGroups()).hasSizeBetween(2, 20);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 7})
    void aSecondThreadWritesTheSameFiles(int partitions) {
        TestTable split = table.withModulo("id", partitions);
        StagingLimits limits = new StagingLimits(1_500, UNLIMITED, 60_000, 4, 10_000);
        Posted posted = split.post("text/csv", ids(5_000), limits);
        assertThat(posted.rows()).extracting(row -> row.get(0)).isEqualTo(byPartition(5_000, partitions));
        assertThat(crcs(posted)).isEqualTo(crcs(split.post("text/csv", ids(5_000), limits.onOneThread())));
    }

    private static List<Long> crcs(Posted posted) {
        return posted.batch().segments().stream()
                .map(segment -> segment.file().crc())
                .toList();
    }

    @Test
    void aFailureToWriteIsNeverLost() throws IOException {
        Path gone = scratch.resolve("gone");
        try (Staging staging = new Staging(
                table.schema(), table.config(), ReadOptions.NONE, gone, new StagingLimits(10, UNLIMITED, 1, 64))) {
            Files.delete(gone);
            assertThatThrownBy(() -> {
                        staging.add(new Object[] {1L, "a"});
                        staging.finish();
                    })
                    .isInstanceOf(NoSuchFileException.class);
            Files.createDirectory(gone);
            assertThatThrownBy(staging::finish).isInstanceOf(NoSuchFileException.class);
        }
    }

    @Test
    void holdsFewFilesOpenForManyPartitions() throws IOException {
        TestTable wide = table.withModulo("id", 100);
        List<Integer> filesAtEndOfBody = new ArrayList<>();
        InputStream probe = new InputStream() {
            @Override
            public int read() {
                filesAtEndOfBody.add(scratch.toFile().list().length);
                return -1;
            }
        };
        StagedBatch batch = Stager.stage(
                new RowInput(new SequenceInputStream(ids(5_000), probe), "text/csv"),
                wide.schema(),
                wide.config(),
                scratch,
                new StagingLimits(UNLIMITED, UNLIMITED, UNLIMITED, 10).onOneThread());
        assertThat(filesAtEndOfBody).containsExactly(10);
        assertThat(batch.segments()).hasSize(100);
    }

    @Test
    void aLateBadRowRemovesOnlyThisBodysFiles() throws IOException {
        Path neighbour = Files.createFile(scratch.resolve("neighbour.parquet"));
        TestTable split = table.withModulo("id", 3);
        InputStream body = new SequenceInputStream(ids(100), new ByteArrayInputStream("x,y\n".getBytes(UTF_8)));
        assertThatThrownBy(() -> Stager.stage(
                        new RowInput(body, "text/csv"),
                        split.schema(),
                        split.config(),
                        scratch,
                        new StagingLimits(10, UNLIMITED, UNLIMITED, 64)))
                .hasMessageStartingWith("Line 102");
        assertThat(scratch.toFile().listFiles()).containsExactly(neighbour.toFile());
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AVRO")
    void aBrokenConnectionIsNotBlamedOnTheRows(RowFormat format) throws IOException {
        IOException reset = new IOException("Connection reset");
        byte[] start = table.export(format, Collections.nCopies(100, row(1L, "a")));
        InputStream body = new SequenceInputStream(new ByteArrayInputStream(start), new BrokenInputStream(reset));
        assertThatThrownBy(() -> Stager.stage(body, format.contentType(), table.schema(), table.config(), scratch))
                .isSameAs(reset);
        assertThat(scratch).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            TIMESTAMP # 1:MILLISECONDS:TIMESTAMP       # 1970-01-11 # 1970-01-10 00:00:00 # 1970-01-12T01:00:00+01:00
            INT       # 1:DAYS:EPOCH                   # 10         # 9                   # 11
            STRING    # 1:DAYS:EPOCH                   # 10         # 9                   # 11
            LONG      # SIMPLE_DATE_FORMAT|yyyyMMdd    # 19700111   # 19700110            # 19700112
            STRING    # SIMPLE_DATE_FORMAT|d/M/yyyy    # 11/1/1970  # 10/01/1970          # 12/01/1970
            """)
    void findsEachSegmentsTimeRange(String type, String format, String middle, String first, String last) {
        TestTable timed =
                TestTable.of("id INT", "at " + type).withTime("at", format).withModulo("id", 2);
        String body = String.join("\n", "id,at", "0," + middle, "0," + last, "0,", "0," + first, "1,");
        assertThat(timed.post(CSV, body).batch().segments())
                .extracting(StagedSegment::timeRange)
                .containsExactly(
                        new TimeRange(Instant.parse("1970-01-10T00:00:00Z"), Instant.parse("1970-01-12T00:00:00Z")),
                        null);
    }

    /** Ids from 0, each with text that does not compress below 20 bytes. */
    private static InputStream ids(int count) {
        Random random = new Random(1);
        StringBuilder body = new StringBuilder("id,noise\n");
        byte[] noise = new byte[20];
        for (int id = 0; id < count; id++) {
            random.nextBytes(noise);
            body.append(id)
                    .append(',')
                    .append(Base64.getEncoder().encodeToString(noise))
                    .append('\n');
        }
        return new ByteArrayInputStream(body.toString().getBytes(UTF_8));
    }

    private static List<Long> byPartition(int count, int partitions) {
        return LongStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparing(id -> id % partitions))
                .toList();
    }
}
