package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class EarlySyncTest {
    @TempDir
    Path folder;

    @Test
    void aFileIsSyncedEachTimeThatItHasGrownByAStep() throws Exception {
        Files.writeString(folder.resolve("small"), "x");
        BlockingQueue<Path> synced = new LinkedBlockingQueue<>();

        try (EarlySync early = EarlySync.start(folder, synced::add)) {
            for (int steps = 1; steps <= 2; steps++) {
                grow(steps);
                assertThat(synced.take()).hasFileName("large");
            }
        }

        assertThat(synced).isEmpty();
    }

    @Test
    void aFailureToSyncIsNotLost() throws Exception {
        grow(1);
        CountDownLatch tried = new CountDownLatch(1);
        EarlySync early = EarlySync.start(folder, file -> {
            tried.countDown();
            throw new IOException("Input/output error");
        });

        tried.await();

        assertThatThrownBy(early::close).hasMessage("Input/output error");
    }

    private void grow(int steps) throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(folder.resolve("large").toFile(), "rw")) {
            file.setLength(steps * EarlySync.STEP_BYTES);
        }
    }
}
