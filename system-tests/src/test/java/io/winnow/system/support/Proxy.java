package io.winnow.system.support;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.winnow.cluster.Loop;
import io.winnow.cluster.http.ErrorBody;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** An HTTP proxy on loopback in front of one role. It records every call, and a rule decides the answer. */
public final class Proxy implements AutoCloseable {
    private final HttpServer http;
    private final ExecutorService threads = Executors.newCachedThreadPool(Loop.threads("proxy"));
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final Api target;
    private final Rule rule;

    public record Call(String method, URI uri, byte[] body) {
        public boolean endsWith(String path) {
            return uri.getPath().endsWith(path);
        }
    }

    @FunctionalInterface
    public interface Rule {
        Rule FORWARD = (call, target) -> target.get();

        /** @param target passes the call on, and returns the real answer */
        Reply answer(Call call, Supplier<Reply> target) throws IOException;

        /** Answers "not ready" on one route, which sends the caller to another replica. */
        static Rule refusing(String path) {
            byte[] error = Json.bytes(new ErrorBody(503, "Refused by the test's proxy.", ErrorCode.NOT_READY));
            Reply refusal = new Reply(503, HttpHeaders.of(Map.of(), (name, value) -> true), error);
            return (call, target) -> call.endsWith(path) ? refusal : target.get();
        }
    }

    Proxy(Api target, Rule rule) throws IOException {
        this.target = target;
        this.rule = rule;
        http = HttpServer.create(new InetSocketAddress(TestCluster.LOOPBACK, 0), 0);
        http.createContext("/", this::serve);
        http.setExecutor(threads);
        http.start();
    }

    public List<Call> calls(String path) {
        return calls.stream().filter(call -> call.endsWith(path)).toList();
    }

    URI url() {
        return URI.create(
                "http://" + TestCluster.LOOPBACK + ":" + http.getAddress().getPort());
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Call call = new Call(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    exchange.getRequestBody().readAllBytes());
            calls.add(call);
            Reply reply = rule.answer(
                    call,
                    () -> target.send(target.request(call.uri().toString())
                            .header("Content-Type", Api.JSON)
                            .method(call.method(), BodyPublishers.ofByteArray(call.body()))));
            exchange.sendResponseHeaders(reply.status(), reply.body().length == 0 ? -1 : reply.body().length);
            exchange.getResponseBody().write(reply.body());
        }
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }
}
