package io.winnow.table.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** Overlaps the waits for many small files. */
public final class InParallel {
    @FunctionalInterface
    public interface Work<T, R> {
        R on(T item) throws IOException;
    }

    private InParallel() {}

    /** The results in order. After a failure no further item is begun, and none is still under way on return. */
    public static <T, R> List<R> map(List<T> items, int threads, Work<T, R> work) throws IOException {
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        AtomicInteger next = new AtomicInteger();
        Runnable share = () -> {
            try {
                for (int index = next.getAndIncrement(); index < items.size(); index = next.getAndIncrement()) {
                    results.set(index, work.on(items.get(index)));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                next.set(items.size());
            }
        };
        try {
            CompletableFuture.allOf(IntStream.range(0, Math.min(threads, items.size()))
                            .mapToObj(thread -> CompletableFuture.runAsync(share, InParallel::onNewThread))
                            .toArray(CompletableFuture[]::new))
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw requireNonNull(failure.getCause());
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    private static void onNewThread(Runnable share) {
        Thread thread = new Thread(share, Thread.currentThread().getName() + " files");
        thread.setDaemon(true);
        thread.start();
    }
}
