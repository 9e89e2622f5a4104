package io.winnow.cluster.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.glassfish.grizzly.http.Method;
import org.glassfish.grizzly.http.server.Request;
import org.glassfish.grizzly.http.server.Response;
import org.jspecify.annotations.Nullable;

/**
 * One request passed to the leader, and its answer passed back, a buffer at a time.
 *
 * <p>Only the request's own thread touches the client's connection, which Grizzly reuses once that thread returns. It
 * waits for the leader in one place, so that it notices a takeover at any stage.
 */
final class Relay {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final HttpClient client;
    private final Request request;
    private final Response response;
    private final BooleanSupplier replaced;
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private volatile Flow.@Nullable Subscription download;

    /** What the connection to the leader does next. */
    private sealed interface Event {}

    private record WantsBody(Flow.Subscriber<? super ByteBuffer> sink) implements Event {}

    private record Answers(HttpResponse<Flow.Publisher<List<ByteBuffer>>> head) implements Event {}

    private record Sends(List<ByteBuffer> buffers) implements Event {}

    private record Ends() implements Event {}

    private record Fails(Throwable cause) implements Event {}

    Relay(HttpClient client, Request request, Response response, BooleanSupplier replaced) {
        this.client = client;
        this.request = request;
        this.response = response;
        this.replaced = replaced;
    }

    boolean isRead() {
        return Set.of(Method.GET, Method.HEAD, Method.OPTIONS).contains(request.getMethod());
    }

    /** @throws java.net.ConnectException or a connect timeout if nothing was read or sent, so that it can be repeated */
    void run(URI leader) throws IOException {
        CompletableFuture<HttpResponse<Flow.Publisher<List<ByteBuffer>>>> pending =
                client.sendAsync(ForwardedRequests.copy(request, leader, body()), BodyHandlers.ofPublisher());
        Future<?> reporting = pending.whenComplete(
                (head, failure) -> events.add(head != null ? new Answers(head) : new Fails(failure)));
        try {
            boolean bodyLeft = true;
            for (Event event = next(); !(event instanceof Ends); event = next()) {
                if (event instanceof WantsBody wants && bodyLeft) {
                    bodyLeft = passBody(wants.sink());
                } else if (event instanceof Answers answer) {
                    passHead(answer.head());
                } else if (event instanceof Sends sent) {
                    passAnswer(sent.buffers());
                } else if (event instanceof Fails failed) {
                    Throwable cause =
                            failed.cause() instanceof CompletionException wrapped ? wrapped.getCause() : failed.cause();
                    throw cause instanceof IOException known ? known : new IOException(cause);
                }
            }
        } finally {
            pending.cancel(true);
            reporting.cancel(false);
            Optional.ofNullable(download).ifPresent(Flow.Subscription::cancel);
        }
    }

    private Event next() throws IOException {
        try {
            while (true) {
                Event event = events.poll(TakeoverWatch.PAUSE.toMillis(), TimeUnit.MILLISECONDS);
                if (event != null) {
                    return event;
                }
                if (replaced.getAsBoolean()) {
                    throw new IOException(TakeoverWatch.REPLACED);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("this controller is stopping");
        }
    }

    private HttpRequest.BodyPublisher body() {
        Flow.Publisher<ByteBuffer> upload = sink -> sink.onSubscribe(new Demand(sink));
        long length = request.getContentLengthLong();
        if (isRead() || (length <= 0 && !request.getRequest().isChunked())) {
            return BodyPublishers.noBody();
        }
        return length > 0 ? BodyPublishers.fromPublisher(upload, length) : BodyPublishers.fromPublisher(upload);
    }

    /** A body that is cut off is never completed, so the leader sees it cut off too. Returns whether more may follow. */
    private boolean passBody(Flow.Subscriber<? super ByteBuffer> sink) {
        byte[] buffer = new byte[BUFFER_BYTES];
        int count;
        try {
            count = request.getInputStream().read(buffer);
        } catch (IOException e) {
            sink.onError(e);
            throw CutOffBodies.cutOff(e);
        }
        if (count < 0) {
            sink.onComplete();
            return false;
        }
        sink.onNext(ByteBuffer.wrap(buffer, 0, count));
        return true;
    }

    private void passHead(HttpResponse<Flow.Publisher<List<ByteBuffer>>> head) {
        response.setStatus(head.statusCode());
        head.headers().firstValueAsLong("Content-Length").ifPresent(response::setContentLengthLong);
        head.headers().map().forEach((name, values) -> {
            if (ForwardedRequests.isEndToEnd(name)) {
                values.forEach(value -> response.addHeader(name, value));
            }
        });
        head.body().subscribe(new Receiver());
    }

    private void passAnswer(List<ByteBuffer> buffers) throws IOException {
        for (ByteBuffer buffer : buffers) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
            response.getOutputStream().write(bytes);
        }
        requireNonNull(download).request(1);
    }

    private final class Demand implements Flow.Subscription {
        private final Flow.Subscriber<? super ByteBuffer> sink;

        Demand(Flow.Subscriber<? super ByteBuffer> sink) {
            this.sink = sink;
        }

        /** Over HTTP/1.1 the client asks for one buffer at a time, when the socket has taken the last. */
        @Override
        public void request(long count) {
            events.add(new WantsBody(sink));
        }

        /** The failure that causes it is reported with the answer. */
        @Override
        public void cancel() {}
    }

    private final class Receiver implements Flow.Subscriber<List<ByteBuffer>> {
        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            download = subscription;
            subscription.request(1);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            events.add(new Sends(buffers));
        }

        @Override
        public void onError(Throwable cause) {
            events.add(new Fails(cause));
        }

        @Override
        public void onComplete() {
            events.add(new Ends());
        }
    }
}
