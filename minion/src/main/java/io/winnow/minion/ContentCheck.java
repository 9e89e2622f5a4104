package io.winnow.minion;

import io.winnow.query.Content;
import io.winnow.query.Engine;
import io.winnow.query.SegmentView;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Kept;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.ContentReceipt;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;

/** Has DuckDB read a rewrite's inputs and finished outputs, and compares what it finds. */
record ContentCheck(Inputs inputs, List<LocalOutput> outputs, Bench bench) {
    /** Every valid row that was not removed on purpose is there once, unchanged. */
    ContentReceipt ofCopy() throws IOException {
        return of(bench.columns().stream()
                .map(column -> new Kept(column.name(), Kept.Measure.VALUES))
                .toList());
    }

    /** @throws WinnowException {@code CONTENT_MISMATCH} */
    ContentReceipt of(List<Kept> kept) throws IOException {
        if (kept.isEmpty()) {
            throw PluginFault.because("combined rows and named nothing that it keeps, which verify: content needs");
        }
        List<RoaringBitmap> valid = inputs.remaining();
        SegmentView before = inputs.view(bench.columns(), valid);
        SegmentView after = view(valid);
        List<Column> unchanged = columns(kept, Kept.Measure.VALUES);
        List<Column> distinct = columns(kept, Kept.Measure.DISTINCT_VALUES);
        Map<String, String> totals = new TreeMap<>();
        String digest = null;
        try (Engine engine = bench.engine()) {
            Content content = new Content(engine);
            if (!unchanged.isEmpty()) {
                Content.Digest wanted = content.digest(before, unchanged);
                Content.Digest found = content.digest(after, unchanged);
                require(wanted.equals(found), "rows", inWords(wanted), inWords(found));
                digest = wanted.hex();
            }
            if (!distinct.isEmpty()) {
                String wanted = inWords(content.distinctDigest(before, distinct));
                String found = inWords(content.distinctDigest(after, distinct));
                String name = distinct.stream().map(Column::name).collect(Collectors.joining(", ", "distinct(", ")"));
                require(wanted.equals(found), name, wanted, found);
                totals.put(name, wanted);
            }
            for (Kept each : kept) {
                if (each.measure() != Kept.Measure.VALUES && each.measure() != Kept.Measure.DISTINCT_VALUES) {
                    String name = each.measure().name().toLowerCase(Locale.ROOT) + "(" + each.column() + ")";
                    Content.Total wanted = content.total(before, column(each), each.measure());
                    Content.Total found = content.total(after, column(each), each.measure());
                    require(wanted.agreesWith(found), name, wanted.text(), found.text());
                    totals.put(name, wanted.text());
                }
            }
        }
        return new ContentReceipt(
                Inputs.count(valid),
                outputs.stream().mapToLong(LocalOutput::rows).sum(),
                digest,
                totals);
    }

    /** The copy of an invalid row is born invalid, so it does not count. With no output, this is a view of no rows. */
    private SegmentView view(List<RoaringBitmap> valid) {
        if (outputs.isEmpty()) {
            return inputs.view(bench.columns(), inputs.noRows());
        }
        List<SegmentView.Part> parts = new ArrayList<>();
        for (LocalOutput output : outputs) {
            RoaringBitmap counted = RoaringBitmap.bitmapOfRange(0, output.rows());
            RowSources.OfOutput sources = output.sources();
            if (sources != null) {
                int[] row = {0};
                sources.forEach((input, docId) -> {
                    if (!valid.get(input).contains(docId)) {
                        counted.remove(row[0]);
                    }
                    row[0]++;
                });
            }
            parts.add(new SegmentView.Part(output.file().path(), output.rows(), counted));
        }
        return new SegmentView(bench.columns(), parts);
    }

    private List<Column> columns(List<Kept> kept, Kept.Measure measure) {
        return kept.stream()
                .filter(each -> each.measure() == measure)
                .map(this::column)
                .toList();
    }

    private Column column(Kept kept) {
        return bench.columns().stream()
                .filter(column -> column.name().equals(kept.column()))
                .findAny()
                .orElseThrow(() -> PluginFault.because("said that it keeps " + kept.column() + ", which is no column"));
    }

    private static String inWords(Content.Digest digest) {
        return digest.rows() + " with digest " + digest.hex();
    }

    private static void require(boolean alike, String what, String inInputs, String inOutputs) {
        if (!alike) {
            throw new WinnowException(
                    ErrorCode.CONTENT_MISMATCH,
                    "The inputs' %s: %s. The outputs': %s. Nothing was committed. Check the plugin and this minion's hardware."
                            .formatted(what, inInputs, inOutputs));
        }
    }
}
