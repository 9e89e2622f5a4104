package io.winnow.table.validity;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.winnow.table.json.StoredFormat;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Where each row of a rewrite's outputs came from. Inputs are given by their position in the subtask.
 *
 * @param outputs one for each output, in order
 * @param removed rows that the rewrite removes on purpose
 */
public record RowSources(List<OfOutput> outputs, List<Run> removed) {
    public static final StoredFormat<RowSources> FORMAT = new StoredFormat<>("sources", 1, RowSources.class);

    /** Rows of one input, in ascending order. */
    public record Run(int input, RoaringBitmap docIds) {}

    @FunctionalInterface
    public interface Visitor {
        void visit(int input, int docId);
    }

    /** The sources of one output's rows. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Ordered.class, name = "ordered"),
        @JsonSubTypes.Type(value = Listed.class, name = "listed")
    })
    public sealed interface OfOutput permits Ordered, Listed, SpooledSources {
        long rows();

        /** Visits one source for each row, in the output's order. */
        void forEach(Visitor visitor);
    }

    /** An order-keeping merge: the bitmaps that it used. */
    public record Ordered(List<Run> runs) implements OfOutput {
        @Override
        public long rows() {
            return runs.stream()
                    .mapToLong(run -> run.docIds().getLongCardinality())
                    .sum();
        }

        @Override
        public void forEach(Visitor visitor) {
            for (Run run : runs) {
                for (IntIterator docIds = run.docIds().getIntIterator(); docIds.hasNext(); ) {
                    visitor.visit(run.input(), docIds.next());
                }
            }
        }
    }

    /** Any order: for each row, its input and doc id as big-endian 32-bit numbers. */
    public record Listed(byte[] pairs) implements OfOutput {
        public static final int BYTES_PER_ROW = 2 * Integer.BYTES;

        @Override
        public long rows() {
            return pairs.length / BYTES_PER_ROW;
        }

        @Override
        public void forEach(Visitor visitor) {
            for (ByteBuffer buffer = ByteBuffer.wrap(pairs); buffer.hasRemaining(); ) {
                visitor.visit(buffer.getInt(), buffer.getInt());
            }
        }
    }

    /** Cuts the inputs' bitmaps where an order-keeping merge cut its outputs. The row counts must agree. */
    public static List<Ordered> split(List<RoaringBitmap> inputs, List<Long> outputRows) {
        List<Ordered> outputs = new ArrayList<>();
        int input = -1;
        RoaringBitmap rest = new RoaringBitmap();
        for (long rows : outputRows) {
            List<Run> runs = new ArrayList<>();
            long wanted = rows;
            while (wanted > 0) {
                while (rest.isEmpty()) {
                    rest = inputs.get(++input);
                }
                RoaringBitmap taken = rest.limit((int) Math.min(wanted, Integer.MAX_VALUE));
                runs.add(new Run(input, taken));
                rest = RoaringBitmap.andNot(rest, taken);
                wanted -= taken.getLongCardinality();
            }
            outputs.add(new Ordered(runs));
        }
        return outputs;
    }
}
