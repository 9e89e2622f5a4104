package io.winnow.ingest;

import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Gzip;
import io.winnow.ingest.read.Limits;
import io.winnow.ingest.read.RowSource;
import io.winnow.ingest.text.CsvHeader;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that has no table yet, seen through the readers that will load it. Each method reads it from its start.
 *
 * @param scratch a folder that the caller deletes
 */
public record SampleFile(Path file, String contentType, ReadOptions options, Path scratch) {
    public RowFormat format() {
        return ContentType.parse(contentType).format();
    }

    public SampleFile with(ReadOptions others) {
        return new SampleFile(file, contentType, others, scratch);
    }

    public Optional<CsvHeader> csvHeader() throws IOException {
        return reading(
                body -> CsvHeader.find(body, ContentType.parse(contentType).charset(), options));
    }

    /** The top-level names of any format but CSV, in the order in which they first appear. */
    public List<String> names() throws IOException {
        Set<String> names = new LinkedHashSet<>();
        ColumnMatcher listener = ColumnMatcher.listening(name -> {
            if (names.add(name) && names.size() > SchemaParser.MAX_FIELDS) {
                throw Limits.exceeded("The number of names in the file", SchemaParser.MAX_FIELDS, "columns");
            }
        });
        boolean declared = format().isTyped();
        return reading(body -> {
            try (RowSource source = open(body, listener)) {
                boolean more = true;
                while (more && (!declared || names.isEmpty())) {
                    more = source.next() != null;
                }
            }
            return List.copyOf(names);
        });
    }

    /** Gives each row's values in the order of the names, as the format has them; see {@link Field#takesAnyValue}. */
    public void forEachRow(List<String> names, Consumer<@Nullable Object[]> consumer) throws IOException {
        ColumnMatcher matcher = new ColumnMatcher(IntStream.range(0, names.size())
                .mapToObj(at -> Field.ofAnyValue(-1 - at, names.get(at)))
                .toList());
        reading(body -> {
            try (RowSource source = open(body, matcher)) {
                for (@Nullable Object[] row = source.next(); row != null; row = source.next()) {
                    consumer.accept(row);
                }
            }
            return matcher;
        });
    }

    /** Does all that an append does before its commit. */
    public StagedBatch stage(Schema schema, TableConfig config) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Stager.stage(new RowInput(in, contentType, options, Map.of()), schema, config, scratch);
        }
    }

    private RowSource open(InputStream body, ColumnMatcher matcher) throws IOException {
        return Stager.open(body, ContentType.parse(contentType), options, matcher, scratch);
    }

    private interface Reading<T> {
        T from(InputStream body) throws IOException;
    }

    private <T> T reading(Reading<T> reading) throws IOException {
        try (InputStream in = Files.newInputStream(file);
                InputStream body = Gzip.inflate(in, Limits.INFLATED_BYTES)) {
            return reading.from(body);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
