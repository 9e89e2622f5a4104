package io.winnow.compact;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Syncs a folder's files while they grow, so that the disk works beside the merge and the last sync has little to do. */
final class EarlySync implements Closeable {
    static final long STEP_BYTES = 16 << 20;

    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Path folder;
    private final Sync sync;
    private final Map<Path, Long> syncedBytes = new HashMap<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    interface Sync {
        void force(Path file) throws IOException;
    }

    private EarlySync(Path folder, Sync sync) {
        this.folder = folder;
        this.sync = sync;
    }

    /** The folder must exist. */
    static EarlySync start(Path folder, Sync sync) {
        EarlySync early = new EarlySync(folder, sync);
        new Thread(early::run, "compact-sync").start();
        return early;
    }

    private void run() {
        try {
            while (!closed.await(PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
                try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, Files::isRegularFile)) {
                    for (Path file : files) {
                        syncIfGrown(file);
                    }
                }
            }
            ended.complete(true);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            ended.completeExceptionally(e);
        }
    }

    private void syncIfGrown(Path file) throws IOException {
        try {
            long bytes = Files.size(file);
            if (bytes - syncedBytes.getOrDefault(file, 0L) >= STEP_BYTES) {
                sync.force(file);
                syncedBytes.put(file, bytes);
            }
        } catch (NoSuchFileException deleted) {
            // A merge that fails deletes its outputs.
        }
    }

    /** Throws a failure to sync, which the system may report only once, so that the last sync would not see it. */
    @Override
    public void close() throws IOException {
        closed.countDown();
        try {
            ended.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }
}
