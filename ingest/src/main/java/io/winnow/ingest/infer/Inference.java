package io.winnow.ingest.infer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.ingest.SampleFile;
import io.winnow.ingest.StagedBatch;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Refusals;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Guesses from every row of a sample, and then proves the guess by loading the sample as an append would. */
public final class Inference {
    private static final Pattern TIME_LIKE = Pattern.compile(
            "(?i:(?:^|[\\W_])(?:ts|at|time|timestamp|date|datetime|epoch|created|updated|modified)(?:$|[\\W_]))"
                    + "|[a-z](?:Ts|At|Time|Timestamp|Date)(?![a-z])");
    private static final Pattern UPDATE_LIKE = Pattern.compile("(?i)updated|modified|changed");
    private static final int REMEMBERED_KEYS = 200_000;

    /**
     * What the user has decided. Columns go by the file's names or the schema's, spelled as loosely as in a header.
     *
     * @param name null to take the file's
     * @param readOptions by their bare names
     */
    public record Wishes(
            @Nullable String name,
            List<String> key,
            @Nullable String time,
            @Nullable String comparison,
            Map<String, String> readOptions) {}

    private record Candidate(String source, String name, ColumnProfile profile, Guess guess) {}

    private final Wishes wishes;
    private final List<String> notes;
    private final List<Candidate> columns = new ArrayList<>();
    private final Map<String, String> options;

    private Inference(Wishes wishes, Survey survey) {
        this.wishes = wishes;
        notes = new ArrayList<>(survey.notes());
        options = new TreeMap<>(survey.options());
    }

    /** @throws WinnowException if the file cannot be read, or the wishes do not fit it */
    public static Inferred of(SampleFile sample, Wishes wishes) throws IOException {
        Survey survey = Survey.of(sample, wishes.readOptions());
        Inference inference = new Inference(wishes, survey);
        inference.guessColumns(survey);
        return inference.define(sample, survey);
    }

    private void guessColumns(Survey survey) {
        List<ColumnProfile> profiles = survey.profiles();
        List<String> names =
                ColumnNames.of(survey.sources(), at -> profiles.get(at).needsQuoting());
        List<Integer> wanted = new ArrayList<>();
        for (String name : new String[] {wishes.time(), wishes.comparison()}) {
            wanted.add(name == null ? ColumnMatcher.NONE : indexOf(name, names, survey.sources()));
        }
        Conventions conventions = Conventions.of(
                IntStream.range(0, names.size())
                        .mapToObj(at -> profiles.get(at).texts(wanted.contains(at)))
                        .flatMap(Optional::stream)
                        .toList(),
                survey.semicolons());
        conventions.needed().forEach(options::putIfAbsent);
        for (int at = 0; at < names.size(); at++) {
            String source = survey.sources().get(at);
            // Spreadsheets leave such columns at the end of their rows.
            if (!ColumnNames.isUnnamed(source) || !profiles.get(at).isEmpty()) {
                boolean timeLike =
                        wanted.get(0) == at || TIME_LIKE.matcher(source).find();
                Guess guess = profiles.get(at).guess(conventions, timeLike, wanted.contains(at));
                columns.add(new Candidate(source, names.get(at), profiles.get(at), guess));
                if (guess.doubt() != null) {
                    notes.add(Refusals.quote(names.get(at)) + " is kept as text. " + guess.doubt());
                }
            }
        }
    }

    private Inferred define(SampleFile given, Survey survey) throws IOException {
        SampleFile sample =
                given.with(ReadOptions.parse(options, given.options().prefix()));
        String name = wishes.name() == null
                ? ColumnNames.table(String.valueOf(sample.file().getFileName()))
                : wishes.name();
        Candidate time = timeColumn();
        ObjectNode schemaJson = schema(name, time);
        ObjectNode tableJson = table(name, time);
        Schema schema = SchemaParser.parse(schemaJson, null).value();
        StagedBatch loaded =
                sample.stage(schema, TableConfigParser.parse(tableJson, schema).value());
        if (loaded.rows() < survey.rows() || !loaded.ignoredColumns().stream().allMatch(ColumnNames::isUnnamed)) {
            throw new WinnowException(
                    ErrorCode.INVALID_FILE,
                    "The guessed table would leave out part of the file. Say where its header is, as in "
                            + sample.options().spell("skipRows", 0) + ", and what is between its cells, as in "
                            + sample.options().spell("delimiter", "tab") + ".");
        }
        if (!wishes.key().isEmpty()) {
            noteRepeatedKeys(sample, survey.sources());
        }
        return new Inferred(
                schemaJson,
                tableJson,
                options,
                loaded.rows(),
                columns.stream()
                        .map(column -> new Inferred.Column(
                                column.name(),
                                column.guess().describeType(),
                                column.guess().why()))
                        .toList(),
                notes);
    }

    /** A key that is too coarse loses rows without any error. */
    private void noteRepeatedKeys(SampleFile sample, List<String> sources) throws IOException {
        List<Integer> indexes = wishes.key().stream()
                .map(key -> sources.indexOf(column(key).source()))
                .toList();
        Set<List<String>> keys = new HashSet<>();
        long[] repeats = {0};
        sample.forEachRow(sources, row -> {
            List<String> key =
                    indexes.stream().map(index -> String.valueOf(row[index])).toList();
            if (keys.contains(key)) {
                repeats[0]++;
            } else if (keys.size() < REMEMBERED_KEYS) {
                keys.add(key);
            }
        });
        if (repeats[0] > 0) {
            notes.add(String.format(
                    Locale.ROOT,
                    "Keys repeat in the file, so the table would not show %s%,d of its rows. If they are no updates,"
                            + " add columns to --key.",
                    keys.size() < REMEMBERED_KEYS ? "" : "at least ",
                    repeats[0]));
        }
    }

    private @Nullable Candidate timeColumn() {
        if (wishes.time() != null) {
            Candidate time = settled(column(wishes.time()));
            if (time.guess().format() == null) {
                throw refusal(Refusals.quote(time.name()) + " cannot be the time column: its type is "
                        + time.guess().describeType() + " (" + time.guess().why()
                        + "). If these are times, say how they are written, as in dateFormat=yyyyMMdd-HHmm.");
            }
            return time;
        }
        Candidate first = times().stream().findFirst().orElse(null);
        notes.add(
                first == null
                        ? "There is no time column, since no column has a time in every row. --time names one."
                        : Refusals.quote(first.name())
                                + " is the time column, as the first with a time in every row. --time names another.");
        return first;
    }

    private List<Candidate> times() {
        return columns.stream()
                .filter(column ->
                        column.guess().format() != null && !column.profile().hasGaps())
                .toList();
    }

    private Candidate comparisonColumn(@Nullable Candidate time) {
        if (wishes.comparison() != null) {
            return settled(column(wishes.comparison()));
        }
        Candidate chosen = times().stream()
                .filter(column -> UPDATE_LIKE.matcher(column.name()).find())
                .findFirst()
                .orElse(time);
        if (chosen == null) {
            columns.forEach(Inference::settled);
            throw refusal("A table with a key needs a column that tells which row of a key is the latest, and the file"
                    + " has no time in every row. Name one, such as a version, with --comparison.");
        }
        notes.add("Of the rows of one key, the one with the highest " + Refusals.quote(chosen.name())
                + " is kept. --comparison names another column.");
        return chosen;
    }

    /** As text, dates and numbers would be ordered wrongly. */
    private static Candidate settled(Candidate column) {
        if (column.guess().doubt() != null) {
            throw refusal("In column " + Refusals.quote(column.name()) + ", "
                    + column.guess().why() + ". " + column.guess().doubt());
        }
        return column;
    }

    private ObjectNode schema(String name, @Nullable Candidate time) {
        ObjectNode schema = Json.MAPPER.createObjectNode().put("schemaName", name);
        wishes.key()
                .forEach(key -> schema.withArrayProperty("primaryKeyColumns")
                        .add(column(key).name()));
        schema.putArray("dimensionFieldSpecs");
        for (Candidate column : columns) {
            Guess guess = column.guess();
            // A schema's only date-time field becomes the time column unasked.
            boolean dateTime = time != null && guess.format() != null;
            ObjectNode field = schema.withArrayProperty(dateTime ? "dateTimeFieldSpecs" : "dimensionFieldSpecs")
                    .addObject()
                    .put("name", column.name())
                    .put("dataType", guess.type().name());
            if (guess.type() == DataType.BIG_DECIMAL) {
                field.put("scale", guess.scale());
            }
            if (guess.multiValue()) {
                field.put("singleValueField", false);
            }
            if (dateTime) {
                field.put("format", guess.format());
            }
        }
        return schema;
    }

    private ObjectNode table(String name, @Nullable Candidate time) {
        boolean keyed = !wishes.key().isEmpty();
        ObjectNode table =
                Json.MAPPER.createObjectNode().put("tableName", name).put("tableType", keyed ? "REALTIME" : "OFFLINE");
        if (time != null) {
            table.putObject("segmentsConfig").put("timeColumnName", time.name());
        }
        if (keyed) {
            table.putObject("upsertConfig")
                    .put("mode", "FULL")
                    .putArray("comparisonColumns")
                    .add(comparisonColumn(time).name());
        } else if (wishes.comparison() != null) {
            throw refusal("--comparison decides between the rows of one key. Name the key with --key.");
        } else {
            notes.add("There is no key, so every row is kept. --key keeps only the latest row of each key.");
        }
        addTransforms(table);
        return table;
    }

    /** A column needs one only if the file's name would not find it. */
    private void addTransforms(ObjectNode table) {
        ColumnMatcher matcher = matcher(columns.stream().map(Candidate::name).toList());
        for (Candidate column : columns) {
            String source = '"' + column.source().replace("\"", "\"\"") + '"';
            if (!matcher.means(column.source(), columns.indexOf(column))) {
                table.withArray("/ingestionConfig/transformConfigs")
                        .addObject()
                        .put("columnName", column.name())
                        .put(
                                "transformFunction",
                                column.profile().needsQuoting() ? "jsonFormat(" + source + ")" : source);
                notes.add(Refusals.quote(column.name()) + " is filled from " + Refusals.quote(column.source())
                        + (column.profile().needsQuoting()
                                ? ", which mixes plain text with nested values."
                                : ", which a schema cannot have as a name."));
            }
        }
    }

    private Candidate column(String wanted) {
        return columns.get(indexOf(
                wanted,
                columns.stream().map(Candidate::name).toList(),
                columns.stream().map(Candidate::source).toList()));
    }

    private static int indexOf(String wanted, List<String> names, List<String> sources) {
        int index = sources.contains(wanted)
                ? sources.indexOf(wanted)
                : matcher(names).find(wanted, () -> "In an option");
        if (index == ColumnMatcher.NONE) {
            throw refusal(
                    "The file has no column " + Refusals.quote(wanted) + ". It has " + Refusals.quoteAll(names) + ".");
        }
        return index;
    }

    private static ColumnMatcher matcher(List<String> names) {
        return new ColumnMatcher(
                names.stream().map(name -> Field.ofAnyValue(-1, name)).toList());
    }

    private static WinnowException refusal(String message) {
        return new WinnowException(ErrorCode.INVALID_REQUEST, message);
    }
}
