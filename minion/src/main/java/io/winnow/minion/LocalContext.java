package io.winnow.minion;

import io.winnow.cluster.Parts;
import io.winnow.cluster.wire.Attempt;
import io.winnow.query.Conditions;
import io.winnow.query.Engine;
import io.winnow.query.SegmentView;
import io.winnow.query.ViewQuery;
import io.winnow.segment.MergeInput;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.config.Field;
import io.winnow.table.state.Segment;
import io.winnow.table.validity.RowSources;
import io.winnow.table.value.DateTimeFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** An executor's view of its verified local inputs. Closing it closes whatever the executor left open. */
final class LocalContext implements TaskContext, AutoCloseable {
    private final Attempt.Assignment assignment;
    private final TaskSettings settings;
    private final Workshop workshop;
    private final Inputs inputs;
    private final Bench bench;
    private final TableInfo table;
    private final Parts opened = new Parts();
    private Codec codec;

    LocalContext(Attempt.Assignment assignment, TaskSettings settings, Workshop workshop, Inputs inputs, Bench bench) {
        this.assignment = assignment;
        this.settings = settings;
        this.workshop = workshop;
        this.inputs = inputs;
        this.bench = bench;
        this.table = assignment.config().info(assignment.schema());
        List<Codec> codecs = inputs().stream().map(Codec::of).distinct().toList();
        this.codec = codecs.size() == 1 ? codecs.get(0) : Codec.DEFAULT;
    }

    @Override
    public TableInfo table() {
        return table;
    }

    @Override
    public TaskSettings settings() {
        return settings;
    }

    @Override
    public Map<String, String> parameters() {
        return assignment.parameters();
    }

    @Override
    public Clock clock() {
        return workshop.clock();
    }

    @Override
    public List<SegmentInfo> inputs() {
        return assignment.inputs().stream().map(Segment::info).toList();
    }

    @Override
    public List<Output> merge(OutputLimits limits) throws IOException {
        Lot.Target target = new Lot.Target(limits, codec, false);
        String sortedColumn = table.sortedColumn();
        // A single input is most often in order already, which the sort of the outputs finds out cheaply.
        if (sortedColumn != null && inputs.all().size() > 1) {
            try (RowReader rows = new QueryRows(new OutputSorter(sortedColumn, bench).inOrder(view()), inputs, bench);
                    RowWriter writer = new OutputRows(inputs, assignment, target, Lot.Order.BY_SORTED_COLUMN, bench)) {
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    writer.write(row);
                }
                return writer.finish();
            }
        }
        List<RoaringBitmap> rows = inputs.remaining();
        List<SegmentFile> files = bench.merge(
                IntStream.range(0, rows.size())
                        .mapToObj(
                                index -> new MergeInput(inputs.all().get(index).file(), rows.get(index)))
                        .toList(),
                target);
        List<RowSources.Ordered> sources =
                RowSources.split(rows, files.stream().map(SegmentFile::rows).toList());
        Lot lot = new Lot(target, Lot.Order.AS_STORED, rows, 0, 0);
        return IntStream.range(0, files.size())
                .<Output>mapToObj(index -> new LocalOutput(
                        files.get(index),
                        assignment.partition().partition(),
                        lot,
                        assignment.hasKeys() ? sources.get(index) : null,
                        Map.of()))
                .toList();
    }

    @Override
    public RowReader readValidRows() {
        return opened.add(new InputRows(inputs, table.columns(), inputs.remaining(), bench.progress()));
    }

    @Override
    public RowReader readAllRows() {
        return opened.add(new InputRows(inputs, table.columns(), inputs.stored(), bench.progress()));
    }

    @Override
    public RowWriter writeRows(OutputLimits limits) {
        return writer(new Lot.Target(limits, codec, false));
    }

    @Override
    public RowWriter writeOfflineRows(OutputLimits limits) {
        if (assignment.offline() == null) {
            throw new InvalidSettingException("Rows move only from a REALTIME table to the OFFLINE table of its name,"
                    + " and neither may have keys. " + table.name() + " has no such table.");
        }
        return writer(new Lot.Target(limits, codec, true));
    }

    @Override
    public RowReader query(String select, List<Column> attached) throws IOException {
        return opened.add(
                new QueryRows(new ViewQuery(view(), timeField().orElse(null), select, attached), inputs, bench));
    }

    @Override
    public List<Column> tooWideToSort(List<Column> among) throws IOException {
        return bench.tooWideToSort(among, view());
    }

    @Override
    public long remove(RowPredicate predicate) throws IOException {
        return inputs.purge(matching(predicate, inputs.stored()));
    }

    @Override
    public long retain(RowPredicate predicate) throws IOException {
        List<RoaringBitmap> rejected = inputs.remaining();
        List<RoaringBitmap> matches = matching(predicate, rejected);
        for (int index = 0; index < rejected.size(); index++) {
            rejected.get(index).andNot(matches.get(index));
            rejected.get(index).andNot(inputs.all().get(index).tombstones());
        }
        return Inputs.count(rejected) == 0 ? 0 : inputs.purge(rejected);
    }

    private List<RoaringBitmap> matching(RowPredicate predicate, List<RoaringBitmap> among) throws IOException {
        if (predicate instanceof RowPredicate.Sql sql) {
            try (Engine engine = bench.engine()) {
                return Conditions.matches(sql.expression(), inputs.view(table.columns(), among), engine);
            }
        }
        Predicate<Row> purger = workshop.plugins()
                .purger(((RowPredicate.Purger) predicate).name())
                .forTable(table);
        List<RoaringBitmap> matches = inputs.noRows();
        try (InputRows rows = new InputRows(inputs, table.columns(), among, bench.progress())) {
            for (LocalRow row = rows.next(); row != null; row = rows.next()) {
                if (purger.test(row)) {
                    matches.get(row.input()).add(row.docId());
                }
            }
        }
        return matches;
    }

    @Override
    public long removeTombstones() {
        return inputs.remove(inputs.all().stream().map(Input::tombstones).toList());
    }

    @Override
    public void compressWith(Codec next) {
        codec = next;
    }

    @Override
    public Object timeValue(Instant time) {
        Field field = timeField()
                .orElseThrow(() -> PluginFault.because("asked for a time, and the table has no time column"));
        return DateTimeFormat.of(field).atOrAfter(time, field);
    }

    @Override
    public Path newFolder() throws IOException {
        return bench.newFolder();
    }

    private RowWriter writer(Lot.Target target) {
        return opened.add(new OutputRows(inputs, assignment, target, Lot.Order.UNKNOWN, bench));
    }

    private SegmentView view() {
        return inputs.view(bench.columns(), inputs.remaining());
    }

    private Optional<Field> timeField() {
        return Optional.ofNullable(assignment.config().timeFieldId()).map(assignment.schema()::field);
    }

    @Override
    public void close() {
        opened.close();
    }
}
