package io.winnow.ingest.infer;

import io.winnow.ingest.RowFormat;
import io.winnow.ingest.SampleFile;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Limits;
import io.winnow.ingest.read.Refusals;
import io.winnow.ingest.text.CsvHeader;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What reading all of a sample has shown.
 *
 * @param sources the file's own names, as a matcher meets them
 * @param options those that were given, and those that the header needs
 * @param rows that hold a value
 * @param notes sentences on how the file was read
 */
record Survey(
        List<String> sources,
        List<ColumnProfile> profiles,
        Map<String, String> options,
        boolean semicolons,
        long rows,
        List<String> notes) {
    static Survey of(SampleFile given, Map<String, String> givenOptions) throws IOException {
        Map<String, String> options = new TreeMap<>(givenOptions);
        List<String> notes = new ArrayList<>();
        CsvHeader header = given.format() == RowFormat.CSV ? given.csvHeader().orElseThrow(Survey::empty) : null;
        List<String> sources = header == null ? given.names() : csvNames(header, given.options(), options, notes);
        if (sources.isEmpty()) {
            throw empty();
        }
        SampleFile sample =
                given.with(ReadOptions.parse(options, given.options().prefix()));
        List<ColumnProfile> profiles = sources.stream()
                .map(source -> new ColumnProfile(sample.format(), sample.options()))
                .toList();
        long[] rows = {0};
        sample.forEachRow(sources, row -> {
            if (!Arrays.stream(row).allMatch(Survey::isBlank)) {
                rows[0]++;
                for (int at = 0; at < row.length; at++) {
                    profiles.get(at).add(row[at]);
                }
            }
        });
        if (rows[0] == 0) {
            throw empty();
        }
        return new Survey(sources, profiles, options, header != null && header.delimiter() == ';', rows[0], notes);
    }

    private static boolean isBlank(@Nullable Object value) {
        return value == null || (value instanceof String text && text.isBlank());
    }

    private static List<String> csvNames(
            CsvHeader header, ReadOptions given, Map<String, String> options, List<String> notes) {
        if (header.names().size() > SchemaParser.MAX_FIELDS) {
            throw Limits.exceeded("The header", SchemaParser.MAX_FIELDS, "columns");
        }
        if (header.line() > 0 && header.firstValue().isPresent() && given.csv().skipRows() == null) {
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    "Line " + header.line() + " has "
                            + Refusals.quote(header.firstValue().get())
                            + ", so it looks like a row and not a header. Name the columns, as in "
                            + given.spell("header", "id,name") + ", or say how many lines are above the header, as in "
                            + given.spell("skipRows", header.line() - 1) + ".");
        }
        if (header.line() > 1 && given.csv().skipRows() == null) {
            notes.add("Line " + header.line() + " is taken as the header, and what is above it as a title. If not, set "
                    + given.spell("skipRows", "N") + ".");
        }
        List<String> names = ColumnNames.distinct(header.names());
        if (header.line() > 0 && !names.equals(header.names())) {
            options.put("header", header.asOption(names, given));
            options.put("skipHeader", "true");
            if (header.line() > 1) {
                options.put("skipRows", Long.toString(header.line() - 1));
            }
            notes.add("The header repeats a name, so the columns are named by an option.");
        }
        return ColumnMatcher.labels(names);
    }

    private static WinnowException empty() {
        return new WinnowException(ErrorCode.INVALID_FILE, "The file has no values to guess from. Give one with rows.");
    }
}
