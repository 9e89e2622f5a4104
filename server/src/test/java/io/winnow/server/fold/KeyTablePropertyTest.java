package io.winnow.server.fold;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongPredicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;

/** With pages so small that they split and join all the time, and digests that differ in one half only. */
class KeyTablePropertyTest {
    private record Entry(long rank, @Nullable Comparable<?> object, long location) {}

    private Random random;
    private KeyTable table;
    private Map<KeyDigest, Entry> plain;
    private List<KeyDigest> seen;
    private long locations;

    @Property(tries = 150, seed = "20010101", shrinking = ShrinkingMode.OFF)
    void theTableHoldsWhatAPlainMapDoesAndShrinksBackToOnePage(@ForAll("seeds") long seed) {
        random = new Random(seed);
        table = new KeyTable(0, 4 + random.nextInt(30));
        plain = new HashMap<>();
        seen = new ArrayList<>();
        boolean withObjects = random.nextBoolean();
        for (int round = 0; round < 6; round++) {
            for (int puts = random.nextInt(600); puts >= 0; puts--) {
                put(nextDigest(), new Entry(random.nextLong(), withObjects ? "v" + puts : null, ++locations));
            }
            assertSame();
            int keptOfEight = random.nextInt(8);
            sweep(location -> location % 8 < keptOfEight);
            assertSame();
        }
        sweep(location -> false);
        assertSame();
        assertThat(table.bytes()).isEqualTo(KeyPage.bytesFor(3) + Integer.BYTES);
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    private KeyDigest nextDigest() {
        KeyDigest fresh = new KeyDigest(random.nextLong(), random.nextLong());
        KeyDigest old = seen.isEmpty() ? new KeyDigest(0, 0) : seen.get(random.nextInt(seen.size()));
        return switch (random.nextInt(40)) {
            case 0, 1, 2, 3, 4, 5 -> old;
            case 6, 7 -> new KeyDigest(fresh.high(), old.low());
            case 8 -> new KeyDigest(fresh.high(), -1);
            case 9 -> new KeyDigest(old.high(), old.low() ^ 1);
            default -> fresh;
        };
    }

    private void put(KeyDigest key, Entry entry) {
        KeyPage page = table.pageOf(key.high());
        int slot = page.find(key.high(), key.low());
        table.put(page, slot, key.high(), key.low(), entry.rank(), entry.object(), entry.location());
        plain.put(key, entry);
        seen.add(key);
    }

    private void sweep(LongPredicate isWanted) {
        long stale = plain.size();
        plain.values().removeIf(entry -> !isWanted.test(entry.location()));
        stale -= plain.size();
        for (int pages = 0; stale > 0 && pages < seen.size(); pages++) {
            stale -= table.sweepNextPage(isWanted);
        }
        assertThat(stale).isZero();
    }

    private void assertSame() {
        Map<KeyDigest, Entry> found = new HashMap<>();
        for (KeyDigest key : seen) {
            KeyPage page = table.pageOf(key.high());
            int slot = page.find(key.high(), key.low());
            if (page.location(slot) != KeyPage.NOWHERE) {
                found.put(key, new Entry(page.rank(slot), page.object(slot), page.location(slot)));
            }
        }
        assertThat(found).isEqualTo(plain);
        assertThat(table.size()).isEqualTo(plain.size());
    }
}
