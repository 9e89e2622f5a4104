package io.winnow.tasks.mergerollup.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.util.Arrays;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.theta.UpdateSketch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's bytes must not take the minion's heap, whatever their header claims. */
class DamagedSketchTest {
    private static final int HEADER_BYTES = 28;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 600})
    void aDamagedHeaderIsMergedOrRefusedAndACutSketchIsRefused(int items) {
        UpdateSketch theta = UpdateSketch.builder().setNominalEntries(64).build();
        KllDoublesSketch kll = KllDoublesSketch.newHeapInstance();
        for (int item = 0; item < items; item++) {
            theta.update(item);
            kll.update(item);
        }
        check(AggregationType.THETA, theta.compact().toByteArray());
        check(AggregationType.THETA, theta.toByteArray());
        check(AggregationType.KLL, kll.toByteArray());
    }

    private static void check(AggregationType type, byte[] sound) {
        assertThat(failure(type, sound, sound)).isNull();
        for (int position = 0; position < Math.min(HEADER_BYTES, sound.length); position++) {
            for (int value : new int[] {0, 1, 2, 3, 4, 0x1A, 0x40, 0x7F, 0xFF}) {
                byte[] damaged = sound.clone();
                damaged[position] = (byte) value;
                assertThat(failure(type, sound, damaged))
                        .as("%s with %s at %s", type, value, position)
                        .matches(thrown -> thrown == null || thrown instanceof IllegalArgumentException);
            }
        }
        assertThat(failure(type, sound, Arrays.copyOf(sound, sound.length - 1)))
                .as("%s of %s bytes", type, sound.length)
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static Throwable failure(AggregationType type, byte[] first, byte[] second) {
        Aggregate aggregate = type.of(Column.of(1, "sketch", DataType.BYTES), new SketchSizes(64, 1, 200));
        Fold fold = ((Aggregate.Folded) aggregate).start().get();
        return catchThrowable(() -> {
            fold.add(Bytes.copyOf(first));
            fold.add(Bytes.copyOf(second));
            fold.result();
        });
    }
}
