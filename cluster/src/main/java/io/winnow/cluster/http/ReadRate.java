package io.winnow.cluster.http;

import java.net.http.HttpResponse.BodySubscriber;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** A limit on bytes per second that all downloads of a process share. Idle time is not saved up. */
public final class ReadRate {
    public static final ReadRate UNLIMITED = new ReadRate(0, System::nanoTime);

    private final long bytesPerSecond;
    private final LongSupplier nanos;
    private long freeAt;

    /** @param bytesPerSecond 0 for no limit */
    public ReadRate(long bytesPerSecond, LongSupplier nanos) {
        this.bytesPerSecond = bytesPerSecond;
        this.nanos = nanos;
        this.freeAt = nanos.getAsLong();
    }

    /** Books bytes that have been read, and returns the nanoseconds to wait before reading more. */
    synchronized long book(long bytes) {
        long now = nanos.getAsLong();
        freeAt = now + Math.max(0, freeAt - now) + Math.round(bytes * 1e9 / bytesPerSecond);
        return freeAt - now;
    }

    <T> BodySubscriber<T> limiting(BodySubscriber<T> body) {
        return bytesPerSecond == 0 ? body : new Paced<>(body);
    }

    /** Asks for the next buffers late, so that TCP holds the sender back and no thread waits. */
    private final class Paced<T> implements BodySubscriber<T> {
        private final BodySubscriber<T> body;
        private volatile long waitNanos;

        Paced(BodySubscriber<T> body) {
            this.body = body;
        }

        @Override
        public void onSubscribe(Flow.Subscription source) {
            body.onSubscribe(new Flow.Subscription() {
                @Override
                public void request(long count) {
                    CompletableFuture.delayedExecutor(waitNanos, TimeUnit.NANOSECONDS, Runnable::run)
                            .execute(() -> source.request(count));
                }

                @Override
                public void cancel() {
                    source.cancel();
                }
            });
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            waitNanos = book(buffers.stream().mapToLong(ByteBuffer::remaining).sum());
            body.onNext(buffers);
        }

        @Override
        public void onError(Throwable failure) {
            body.onError(failure);
        }

        /** The last buffers are paid for too, or small files would never wait. */
        @Override
        public void onComplete() {
            CompletableFuture.delayedExecutor(waitNanos, TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(body::onComplete);
        }

        @Override
        public CompletionStage<T> getBody() {
            return body.getBody();
        }
    }
}
