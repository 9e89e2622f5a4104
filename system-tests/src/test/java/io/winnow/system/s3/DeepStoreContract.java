package io.winnow.system.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.segment.Footers;
import io.winnow.segment.SegmentWriter;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.system.support.Damage;
import io.winnow.table.error.WinnowException;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every deep store must do. */
abstract class DeepStoreContract {
    static final int PART = 5 << 20;
    /** S3 answers with at most this many keys. */
    private static final int PAGE = 1_000;

    @TempDir
    Path folder;

    @TempDir
    Path copies;

    DeepStore store;

    /** An empty store. */
    abstract DeepStore open() throws IOException;

    /** Reads a URI as another program would. */
    abstract byte[] readElsewhere(String uri) throws IOException;

    /** Writes as another program would, under any name. */
    abstract void writeElsewhere(String name) throws IOException;

    @BeforeEach
    void openStore() throws IOException {
        store = open();
    }

    @AfterEach
    void noCopyIsLeft() {
        assertThat(copies).isEmptyDirectory();
    }

    @Test
    void theFoldersAtTheTopAreListed() throws IOException {
        for (String key : List.of("b-1/log/x", "a-1/log/x", "a-1/segments/y", "file")) {
            store.put(key, new byte[1]);
        }

        assertThat(store.folders()).filteredOn(name -> !name.equals("checks")).containsExactly("a-1", "b-1");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, PART, 2 * PART + 1})
    void aFileReadsBackInEveryWay(int size) throws IOException {
        byte[] content = noise(size);

        store.put("t/a", new byte[] {9});
        store.put("t/a", content);

        assertThat(Arrays.mismatch(store.read("t/a"), content)).isEqualTo(-1);
        assertThat(Arrays.mismatch(readElsewhere(store.uri("t/a").toString()), content))
                .isEqualTo(-1);
        assertThat(store.crc("t/a")).isEqualTo(Damage.crc(content));
        try (LocalFile local = store.localFile("t/a")) {
            assertThat(Arrays.mismatch(Files.readAllBytes(local.path()), content))
                    .isEqualTo(-1);
        }
        assertThat(store.list("t")).containsExactly("t/a");
    }

    @ParameterizedTest
    @ValueSource(ints = {10, PART + 10})
    void aWriteThatFailsChangesNothing(int bytesBeforeFailure) throws IOException {
        store.put("t/old", new byte[] {1});

        for (String key : List.of("t/old", "t/new")) {
            assertThatThrownBy(() -> store.put(key, breakingAfter(bytesBeforeFailure)))
                    .hasMessage("The source broke");
        }

        assertThat(store.list("t")).containsExactly("t/old");
        assertThat(store.read("t/old")).containsExactly(1);
    }

    @Test
    void aMissingKeyIsNoSuchFileAndCanBeDeleted() throws IOException {
        store.put("t/a", new byte[] {1});
        store.put("t/a.more", new byte[] {1});
        store.delete("t/a");
        store.delete("t/a");

        assertThatThrownBy(() -> store.open("t/a")).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> store.crc("t/a")).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> Files.size(store.localFile("t/a").path())).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> Files.size(store.localFooter("t/a").path())).isInstanceOf(NoSuchFileException.class);
        assertThat(store.list("t")).containsExactly("t/a.more");
        assertThat(store.list("never")).isEmpty();
    }

    @Test
    void ofWritersWhoRaceForAKeyExactlyOneWins() throws IOException {
        int writers = 4;
        CyclicBarrier start = new CyclicBarrier(writers);
        List<CompletableFuture<Boolean>> results = IntStream.range(0, writers)
                .mapToObj(writer -> CompletableFuture.supplyAsync(
                        () -> {
                            try {
                                start.await();
                                return store.putIfAbsent("t/a", new byte[] {(byte) writer});
                            } catch (Exception e) {
                                throw new IllegalStateException(e);
                            }
                        },
                        job -> new Thread(job, "writer").start()))
                .toList();
        List<Boolean> won = results.stream().map(CompletableFuture::join).toList();

        assertThat(won).containsOnlyOnce(true);
        byte[] winners = {(byte) won.indexOf(true)};
        assertThat(store.read("t/a")).isEqualTo(winners);
        assertThat(store.putIfAbsent("t/a", winners)).isFalse();
    }

    @Test
    void aListingIsWholeInOrderAndOfOneFolder() throws IOException {
        List<String> keys = IntStream.range(0, PAGE + 5)
                .mapToObj(index -> "t/log/" + index + (index % 2 == 0 ? ".commit" : "-x.proposal"))
                .toList();
        keys.parallelStream().forEach(key -> {
            try {
                store.put(key, new byte[0]);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        store.put("t/log2/a", new byte[0]);
        writeElsewhere("t/log/.DS_Store");
        writeElsewhere("t/log/.backup/1.commit");

        assertThat(store.list("t/log")).isEqualTo(keys.stream().sorted().toList());
    }

    /** The wide file's footer is longer than what S3 is first asked for. */
    @ParameterizedTest
    @ValueSource(ints = {1, 700})
    void aFooterCanBeReadAlone(int width) throws IOException {
        List<Column> columns = IntStream.rangeClosed(1, width)
                .mapToObj(id -> Column.of(id, "a_column_with_the_number_" + id, DataType.LONG))
                .toList();
        int rows = 20_000 / width;
        Path file = folder.resolve("segment.parquet");
        Random random = new Random(1);
        try (SegmentWriter writer = SegmentWriter.create(file, columns)) {
            for (int row = 0; row < rows; row++) {
                writer.write(random.longs(width).boxed().toArray());
            }
            writer.finish();
        }
        store.put("t/a", Files.readAllBytes(file));

        try (LocalFile footer = store.localFooter("t/a")) {
            assertThat(new Footers().read(footer.path()).rows()).isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/a", "../a", "t/../a", "t//a", "t/"})
    void noKeyLeadsOutOfTheStore(String key) {
        assertThatThrownBy(() -> store.put(key, new byte[1])).isInstanceOf(WinnowException.class);
        assertThatThrownBy(() -> store.open(key)).isInstanceOf(WinnowException.class);
        assertThatThrownBy(() -> store.delete(key)).isInstanceOf(WinnowException.class);
    }

    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    static InputStream breakingAfter(int bytes) {
        return new SequenceInputStream(new ByteArrayInputStream(new byte[bytes]), new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("The source broke");
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return read();
            }
        });
    }
}
