package io.winnow.simulation;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.http.ErrorBody;
import io.winnow.cluster.http.ErrorMapper;
import io.winnow.cluster.http.Transport;
import io.winnow.cluster.wire.Feed;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Flow;

/** Loses requests and replies, and delivers some requests again much later. */
final class Network {
    /** It never passes: an answer comes at once, or not at all. */
    static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final World world;
    private final Sabotage sabotage;
    private final Map<String, Port> ports = new HashMap<>();
    private final List<Message> stragglers = new ArrayList<>();

    private record Port(Actor actor, Router router) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Message(String verb, URI uri, byte[] body) {}

    private record Head(int statusCode, HttpHeaders headers, HttpClient.Version version)
            implements HttpResponse.ResponseInfo {}

    Network(World world, Sabotage sabotage) {
        this.world = world;
        this.sabotage = sabotage;
    }

    URI listen(String host, Actor actor, Object... resources) {
        ports.put(host, new Port(actor, new Router(List.of(resources))));
        return URI.create("http://" + host);
    }

    Transport from(Actor caller) {
        return (builder, handler, limit, abandoned) -> {
            HttpRequest request = builder.build();
            Message message = new Message(request.method(), request.uri(), bodyOf(request));
            String call = request.uri().getHost() + request.uri().getPath();
            if (!caller.dead && message.verb().equals("POST") && world.dice.chance(2 * world.faultRate)) {
                stragglers.add(message);
            }
            world.point(caller, "before calling " + call, false);
            Transport.Reply reply = deliver(message);
            world.point(caller, "after calling " + call, false);
            return new Transport.Reply(reply.status(), through(handler, reply));
        };
    }

    boolean hasStraggler() {
        return !stragglers.isEmpty();
    }

    /** No one waits for its answer, and its sender may be long dead. */
    void deliverStraggler() throws IOException {
        Message message = stragglers.remove(world.dice.between(0, stragglers.size() - 1));
        world.fault("repeated request", message.uri().getPath());
        deliver(message);
    }

    private Transport.Reply deliver(Message message) throws IOException {
        Port port = requireNonNull(ports.get(message.uri().getHost()));
        if (!port.actor().answers()) {
            throw new IOException("no answer");
        }
        Transport.Reply reply = world.as(port.actor(), () -> answer(port, message));
        if (port.actor().dead) {
            throw new IOException("the connection was reset");
        }
        return reply;
    }

    private Transport.Reply answer(Port port, Message message) {
        try {
            Object answer = port.router().call(message.verb(), message.uri(), message.body());
            if (answer instanceof InputStream stream) {
                try (stream) {
                    return new Transport.Reply(200, stream.readAllBytes());
                }
            }
            return new Transport.Reply(
                    200,
                    answer == null
                            ? new byte[0]
                            : Json.bytes(answer instanceof Feed feed ? sabotage.feed(feed) : answer));
        } catch (IOException | RuntimeException e) {
            if (!(e instanceof IOException || e instanceof UncheckedIOException || e instanceof WinnowException)) {
                world.violate(message.uri().getPath() + " failed with " + e, e);
            }
            ErrorBody error = ErrorMapper.describe(e);
            return new Transport.Reply(error.code(), Json.bytes(error));
        }
    }

    /** The JDK's publishers and subscribers do their work on the thread that calls them. */
    private static byte[] bodyOf(HttpRequest request) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        request.bodyPublisher()
                .ifPresent(publisher -> publisher.subscribe(new Flow.Subscriber<>() {
                    @Override
                    public void onSubscribe(Flow.Subscription subscription) {
                        subscription.request(Long.MAX_VALUE);
                    }

                    @Override
                    public void onNext(ByteBuffer buffer) {
                        body.write(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
                    }

                    @Override
                    public void onError(Throwable failure) {
                        throw new IllegalStateException(failure);
                    }

                    @Override
                    public void onComplete() {}
                }));
        return body.toByteArray();
    }

    private static byte[] through(HttpResponse.BodyHandler<byte[]> handler, Transport.Reply reply) {
        HttpResponse.BodySubscriber<byte[]> subscriber = handler.apply(
                new Head(reply.status(), HttpHeaders.of(Map.of(), (name, value) -> true), HttpClient.Version.HTTP_1_1));
        subscriber.onSubscribe(new Flow.Subscription() {
            @Override
            public void request(long count) {}

            @Override
            public void cancel() {}
        });
        subscriber.onNext(List.of(ByteBuffer.wrap(reply.body())));
        subscriber.onComplete();
        return subscriber.getBody().toCompletableFuture().join();
    }
}
