package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.segment.KeyHasher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WinnerTableTest {
    private static final int BATCH = 500;

    private record Row(long low, long high, long value, long rank) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 40, 3000, 50_000})
    void threadsInAnyOrderFindTheWinnersOfAMap(int keys) throws Exception {
        Random random = new Random(keys);
        long[] hashes = random.longs(keys + 1).toArray();
        List<Row> rows = IntStream.range(0, 60_000)
                .mapToObj(rank -> {
                    int key = random.nextInt(keys);
                    return new Row(hashes[key], hashes[key + 1], random.nextInt(3) - 1, rank);
                })
                .toList();

        assertWinners(rows, 4);
    }

    @Test
    void hashesThatDifferInOneBitStayApart() throws Exception {
        assertWinners(
                IntStream.range(0, 1000)
                        .mapToObj(rank ->
                                rank % 128 < 64 ? new Row(1L << rank, 0, 0, rank) : new Row(0, 1L << rank, 0, rank))
                        .toList(),
                1);
    }

    @Test
    void oneKeyAlwaysFitsAndTwoMayNot() {
        WinnerTable table = new WinnerTable(3, 1);

        assertThat(offer(table, List.of(new Row(1, 1, 0, 0), new Row(1, 1, 0, 1))))
                .isTrue();
        assertThat(offer(table, List.of(new Row(2, 1, 0, 2)))).isFalse();
    }

    @Test
    void losersDoNotCountAgainstTheMemory() throws Exception {
        WinnerTable table = new WinnerTable(10_000, 400);

        for (int rank = 0; rank < 10_000; rank++) {
            assertThat(offer(table, List.of(new Row(rank % 10, 0, 0, rank)))).isTrue();
        }

        assertThat(table.finish(1, rank -> assertThat(rank).isGreaterThanOrEqualTo(9990)))
                .isEqualTo(10);
    }

    private static void assertWinners(List<Row> rows, int threads) throws Exception {
        WinnerTable table = new WinnerTable(rows.size(), 4 << 20);
        List<Integer> starts = IntStream.iterate(rows.size() - BATCH, start -> start >= 0, start -> start - BATCH)
                .boxed()
                .toList();

        Parallel.map(starts, threads, start -> offer(table, rows.subList(start, start + BATCH)));

        List<Long> ranks = new ArrayList<>();
        long keys = table.finish(threads, ranks::add);
        BinaryOperator<Row> winner =
                BinaryOperator.maxBy(Comparator.comparingLong(Row::value).thenComparingLong(Row::rank));
        assertThat(ranks.stream().sorted().toList())
                .hasSize((int) keys)
                .isEqualTo(rows.stream()
                        .collect(Collectors.toMap(row -> row.low() + " " + row.high(), row -> row, winner))
                        .values()
                        .stream()
                        .map(Row::rank)
                        .sorted()
                        .toList());
    }

    private static boolean offer(WinnerTable table, List<Row> rows) {
        Candidates candidates = new Candidates(
                new KeyHasher.Secret(1, 2), Share.ALL, new Plan.Deduplication(List.of(), Optional.empty()), BATCH);
        for (Row row : rows) {
            candidates.lows[candidates.size] = row.low();
            candidates.highs[candidates.size] = row.high();
            candidates.values[candidates.size] = row.value();
            candidates.ranks[candidates.size++] = row.rank();
        }
        return table.offer(candidates, new WinnerShard.Slots());
    }
}
