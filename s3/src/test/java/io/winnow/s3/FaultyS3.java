package io.winnow.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Enough of S3 to misbehave in ways that a real server will not on request. It lists nothing and keeps no parts. */
final class FaultyS3 implements AutoCloseable {
    enum Fault {
        NONE,
        BUSY,
        CONFLICT,
        OTHER_REGION,
        LOSES_REPLY,
        HANGS,
        BREAKS_BODY,
        IGNORES_HEADERS
    }

    record Request(String line, Headers headers) {}

    private record Stored(byte[] bytes, String writeId) {}

    private static final String WRITE_ID = "x-amz-meta-winnow-write-id";

    final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Map<String, Stored> objects = new ConcurrentHashMap<>();
    private final Queue<Fault> script = new ConcurrentLinkedQueue<>();
    private final HttpServer http;

    FaultyS3() throws IOException {
        System.setProperty("aws.disableEc2Metadata", "true");
        http = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        http.createContext("/", this::serve);
        http.start();
    }

    S3Settings settings(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(more);
        all.put("endpoint", "http://127.0.0.1:" + http.getAddress().getPort());
        all.putAll(Map.of("region", "us-east-1", "accessKey", "dummy", "secretKey", "dummy"));
        return S3Settings.parse("", all);
    }

    /** One for each of the next requests. */
    void script(Fault... faults) {
        requests.clear();
        script.addAll(List.of(faults));
    }

    boolean isEmpty() {
        return objects.isEmpty();
    }

    private void serve(HttpExchange exchange) throws IOException {
        if (script.peek() == Fault.HANGS) {
            script.remove();
            return;
        }
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            String line = exchange.getRequestMethod() + " " + exchange.getRequestURI();
            requests.add(new Request(line, exchange.getRequestHeaders()));
            Fault fault = script.isEmpty() ? Fault.NONE : script.remove();
            exchange.getResponseHeaders().add("x-amz-bucket-region", "eu-west-3");
            switch (fault) {
                case BUSY -> refuse(exchange, 503, "SlowDown");
                case CONFLICT -> refuse(exchange, 409, "ConditionalRequestConflict");
                case OTHER_REGION -> refuse(exchange, 301, "PermanentRedirect");
                default -> answer(exchange, line, body, fault);
            }
        }
    }

    private void answer(HttpExchange exchange, String line, byte[] body, Fault fault) throws IOException {
        Headers headers = fault == Fault.IGNORES_HEADERS ? new Headers() : exchange.getRequestHeaders();
        String path = exchange.getRequestURI().getPath();
        Stored stored = objects.get(path);
        if (line.contains("list-type")) {
            send(exchange, 200, "<ListBucketResult/>");
        } else if (line.contains("upload")) {
            send(exchange, 200, "<Result><UploadId>u1</UploadId></Result>");
        } else if (line.startsWith("DELETE")) {
            objects.remove(path);
            exchange.sendResponseHeaders(204, -1);
        } else if (line.startsWith("HEAD")) {
            exchange.getResponseHeaders().add(WRITE_ID, stored.writeId());
            exchange.sendResponseHeaders(200, -1);
        } else if (line.startsWith("GET")) {
            get(exchange, headers, stored.bytes(), fault);
        } else if (stored != null && headers.containsKey("If-None-Match")) {
            if (fault != Fault.LOSES_REPLY) {
                refuse(exchange, 412, "PreconditionFailed");
            }
        } else {
            objects.put(path, new Stored(body, String.valueOf(headers.getFirst(WRITE_ID))));
            if (fault != Fault.LOSES_REPLY) {
                exchange.sendResponseHeaders(200, -1);
            }
        }
    }

    private static void get(HttpExchange exchange, Headers headers, byte[] bytes, Fault fault) throws IOException {
        String etag = "\"v" + Arrays.hashCode(bytes) + "\"";
        if (headers.containsKey("If-Match") && !etag.equals(headers.getFirst("If-Match"))) {
            refuse(exchange, 412, "PreconditionFailed");
            return;
        }
        String range = headers.getFirst("Range");
        int start = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
        int length = bytes.length - start;
        exchange.getResponseHeaders().add("ETag", etag);
        if (range != null) {
            exchange.getResponseHeaders()
                    .add("Content-Range", "bytes " + start + "-" + (bytes.length - 1) + "/" + bytes.length);
        }
        exchange.sendResponseHeaders(range == null ? 200 : 206, length);
        exchange.getResponseBody().write(bytes, start, fault == Fault.BREAKS_BODY ? length / 2 : length);
        exchange.getResponseBody().flush();
    }

    private static void refuse(HttpExchange exchange, int status, String code) throws IOException {
        send(exchange, status, "<Error><Code>" + code + "</Code><Message>Scripted.</Message></Error>");
    }

    private static void send(HttpExchange exchange, int status, String xml) throws IOException {
        exchange.sendResponseHeaders(status, xml.length());
        exchange.getResponseBody().write(xml.getBytes(UTF_8));
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
