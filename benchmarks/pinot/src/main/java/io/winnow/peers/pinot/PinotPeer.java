package io.winnow.peers.pinot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.pinot.core.segment.processing.framework.DefaultSegmentNumRowProvider;
import org.apache.pinot.core.segment.processing.framework.SegmentProcessorConfig;
import org.apache.pinot.core.segment.processing.framework.SegmentProcessorFramework;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.readers.CompactedPinotSegmentRecordReader;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReaderFileConfig;
import org.roaringbitmap.RoaringBitmap;

/**
 * Takes one command a line, with tabs between its words, and answers each with the seconds that it took. Rows travel as
 * tab-separated text, where null is empty.
 *
 * <ul>
 *   <li>{@code build ROWS SEGMENT}
 *   <li>{@code merge FOLDER SEGMENT BITMAP...}, after which the outputs' rows are in {@code FOLDER/rows.tsv}
 * </ul>
 */
public final class PinotPeer {
    /** The default of UpsertCompactMergeTask's {@code maxNumRecordsPerSegment}. */
    private static final int MAX_ROWS = 5_000_000;

    private PinotPeer() {}

    public static void main(String[] arguments) throws Exception {
        PrintStream answers = System.out;
        // Pinot logs to standard output.
        System.setOut(System.err);
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            List<Path> paths =
                    List.of(line.split("\t")).stream().skip(1).map(Path::of).toList();
            System.gc();
            long start = System.nanoTime();
            if (line.startsWith("build\t")) {
                build(paths.get(0), paths.get(1));
                answers.println(secondsSince(start));
            } else {
                List<File> outputs = merge(paths.get(0), paths.subList(1, paths.size()));
                double seconds = secondsSince(start);
                export(outputs, paths.get(0).resolve("rows.tsv"));
                answers.println(seconds);
            }
        }
        System.exit(0);
    }

    private static void build(Path text, Path segment) throws Exception {
        List<GenericRow> rows = new ArrayList<>();
        for (String line : Files.readAllLines(text)) {
            String[] cells = line.split("\t", -1);
            GenericRow row = new GenericRow();
            for (int index = 0; index < cells.length; index++) {
                PinotTable.Column column = PinotTable.COLUMNS.get(index);
                row.putValue(
                        column.name(),
                        cells[index].isEmpty() ? null : column.type().convert(cells[index]));
            }
            rows.add(row);
        }
        SegmentGeneratorConfig config = new SegmentGeneratorConfig(PinotTable.config(), PinotTable.schema());
        config.setOutDir(segment.resolveSibling("").toString());
        config.setSegmentName(segment.getFileName().toString());
        SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
        driver.init(config, new GenericRowRecordReader(rows));
        driver.build();
    }

    /** The work of UpsertCompactMergeTask between its download and its upload, without unpacking and packing. */
    private static List<File> merge(Path folder, List<Path> segmentsAndBitmaps) throws Exception {
        List<RecordReaderFileConfig> inputs = new ArrayList<>();
        for (int index = 0; index < segmentsAndBitmaps.size(); index += 2) {
            RoaringBitmap valid = new RoaringBitmap();
            valid.deserialize(ByteBuffer.wrap(Files.readAllBytes(segmentsAndBitmaps.get(index + 1))));
            CompactedPinotSegmentRecordReader reader = new CompactedPinotSegmentRecordReader(valid);
            reader.init(segmentsAndBitmaps.get(index).toFile(), null, null);
            inputs.add(new RecordReaderFileConfig(reader));
        }
        SegmentProcessorConfig config = new SegmentProcessorConfig.Builder()
                .setTableConfig(PinotTable.config())
                .setSchema(PinotTable.schema())
                .build();
        List<File> outputs = new SegmentProcessorFramework(
                        config, folder.toFile(), inputs, List.of(), new DefaultSegmentNumRowProvider(MAX_ROWS))
                .process();
        for (RecordReaderFileConfig input : inputs) {
            input.getRecordReader().close();
        }
        return outputs;
    }

    private static void export(List<File> segments, Path text) throws IOException {
        try (Writer out = Files.newBufferedWriter(text)) {
            for (File segment : segments) {
                try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
                    reader.init(segment, null, null);
                    while (reader.hasNext()) {
                        GenericRow row = reader.next();
                        out.write(PinotTable.COLUMNS.stream()
                                .map(column -> Objects.toString(row.getValue(column.name()), ""))
                                .collect(Collectors.joining("\t", "", "\n")));
                    }
                }
            }
        }
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }
}
