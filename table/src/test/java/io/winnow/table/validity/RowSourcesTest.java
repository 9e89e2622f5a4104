package io.winnow.table.validity;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

class RowSourcesTest {
    @Test
    void bitmapsAreCutWhereTheOutputsWere() {
        List<RowSources.Ordered> outputs = RowSources.split(
                List.of(RoaringBitmap.bitmapOf(1, 4, 70_000), new RoaringBitmap(), RoaringBitmap.bitmapOf(0, 2)),
                List.of(2L, 2L, 1L));
        assertThat(outputs.stream().map(RowSourcesTest::pairs))
                .containsExactly(List.of("0:1", "0:4"), List.of("0:70000", "2:0"), List.of("2:2"));
    }

    @Test
    void listedSourcesKeepTheirOrderInTheStore() {
        byte[] pairs =
                ByteBuffer.allocate(16).putInt(1).putInt(9).putInt(0).putInt(3).array();
        byte[] stored = RowSources.FORMAT.encode(new RowSources(List.of(new RowSources.Listed(pairs)), List.of()));
        assertThat(pairs(RowSources.FORMAT.decode(stored, "test").outputs().get(0)))
                .containsExactly("1:9", "0:3");
    }

    private static List<String> pairs(RowSources.OfOutput output) {
        List<String> pairs = new ArrayList<>();
        output.forEach((input, docId) -> pairs.add(input + ":" + docId));
        return pairs;
    }

    @Test
    void spooledSourcesAreStoredAsListedOnes(@TempDir Path folder) throws IOException {
        byte[] pairs = new byte[5_000 * RowSources.Listed.BYTES_PER_ROW];
        new Random(1).nextBytes(pairs);
        SpooledSources spooled = new SpooledSources(Files.write(folder.resolve("pairs"), pairs), 3, 4_000);
        RowSources.Listed listed = new RowSources.Listed(Arrays.copyOfRange(
                pairs, 3 * RowSources.Listed.BYTES_PER_ROW, 4_003 * RowSources.Listed.BYTES_PER_ROW));
        ByteBuffer visited = ByteBuffer.allocate(listed.pairs().length);

        spooled.forEach((input, docId) -> visited.putInt(input).putInt(docId));

        assertThat(visited.array()).isEqualTo(listed.pairs());
        assertThat(RowSources.FORMAT.encode(new RowSources(List.of(spooled), List.of())))
                .isEqualTo(RowSources.FORMAT.encode(new RowSources(List.of(listed), List.of())));
    }
}
