package io.winnow.cluster.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.cluster.access.AccessSettings;
import io.winnow.cluster.access.Login;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Requests to another role. Its errors arrive as they were thrown there; no answer is {@code NOT_READY}. */
public final class Calls {
    private static final Duration TRANSFER_TIMEOUT = Duration.ofMinutes(30);

    private final Transport transport;
    private final Duration timeout;
    private final Function<URI, BooleanSupplier> replaced;

    /** To a role that needs no credentials. */
    public Calls(Duration timeout) {
        this(HttpTransport.of(Login.NONE), timeout);
    }

    public Calls(Transport transport, Duration timeout) {
        this.transport = transport;
        this.timeout = timeout;
        this.replaced = uri -> () -> false;
    }

    /** Calls to the leading controller, which stop waiting once another has taken over. */
    public Calls(Transport transport, Duration timeout, Supplier<Leader> leader) {
        this.transport = transport;
        this.timeout = timeout;
        this.replaced = uri -> new TakeoverWatch(leader, uri);
    }

    /** A path in which each name stays one part, whatever it holds. */
    public static String path(Object... names) {
        return Stream.of(names)
                .map(name -> URLEncoder.encode(name.toString(), UTF_8).replace("+", "%20"))
                .collect(Collectors.joining("/", "/", ""));
    }

    /** @param query names and values, in turn */
    public static URI uri(URI base, String path, Object... query) {
        StringBuilder text = new StringBuilder(base + path);
        for (int index = 0; index < query.length; index += 2) {
            text.append(index == 0 ? '?' : '&')
                    .append(query[index])
                    .append('=')
                    .append(URLEncoder.encode(query[index + 1].toString(), UTF_8));
        }
        return URI.create(text.toString());
    }

    public <T> T get(URI uri, Class<T> type) {
        return decode(uri, send(HttpRequest.newBuilder(uri), timeout, BodyHandlers.ofByteArray()), type);
    }

    public <T> T post(URI uri, Object body, Class<T> type) {
        return decode(uri, post(uri, body), type);
    }

    public byte[] post(URI uri, Object body) {
        return post(uri, MediaType.APPLICATION_JSON, BodyPublishers.ofByteArray(Json.bytes(body)), timeout);
    }

    /** A JSON request that the other side needs long for. */
    public <T> T postAndWait(URI uri, Object body, Class<T> type) {
        return decode(
                uri,
                post(uri, MediaType.APPLICATION_JSON, BodyPublishers.ofByteArray(Json.bytes(body)), TRANSFER_TIMEOUT),
                type);
    }

    public void postJsonFile(URI uri, Path file) {
        postFile(uri, MediaType.APPLICATION_JSON, file);
    }

    public void upload(URI uri, Path file) {
        postFile(uri, MediaType.APPLICATION_OCTET_STREAM, file);
    }

    private void postFile(URI uri, String contentType, Path file) {
        try {
            post(uri, contentType, BodyPublishers.ofFile(file), TRANSFER_TIMEOUT);
        } catch (FileNotFoundException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One line of JSON, and then the files' bytes. */
    public void upload(URI uri, Object header, List<Path> files) {
        List<BodyPublisher> parts =
                new ArrayList<>(List.of(BodyPublishers.ofByteArray(Json.bytes(header)), BodyPublishers.ofString("\n")));
        try {
            for (Path file : files) {
                parts.add(BodyPublishers.ofFile(file));
            }
        } catch (FileNotFoundException e) {
            throw new UncheckedIOException(e);
        }
        post(
                uri,
                MediaType.APPLICATION_OCTET_STREAM,
                BodyPublishers.concat(parts.toArray(BodyPublisher[]::new)),
                TRANSFER_TIMEOUT);
    }

    public byte[] read(URI uri) {
        return send(HttpRequest.newBuilder(uri), timeout, BodyHandlers.ofByteArray());
    }

    /** Replaces the file. The timeout applies to the start of the answer. */
    public void download(URI uri, Path file, ReadRate rate) {
        BodyHandler<byte[]> toFile = info -> info.statusCode() >= 300
                ? BodySubscribers.ofByteArray()
                : BodySubscribers.mapping(
                        rate.limiting(BodySubscribers.ofFile(
                                file,
                                StandardOpenOption.CREATE,
                                StandardOpenOption.WRITE,
                                StandardOpenOption.TRUNCATE_EXISTING)),
                        written -> new byte[0]);
        send(HttpRequest.newBuilder(uri).timeout(timeout), TRANSFER_TIMEOUT, toFile);
    }

    private byte[] post(URI uri, String contentType, BodyPublisher body, Duration limit) {
        return send(
                HttpRequest.newBuilder(uri)
                        .header(HttpHeaders.CONTENT_TYPE, contentType)
                        .POST(body),
                limit,
                BodyHandlers.ofByteArray());
    }

    void send(HttpRequest.Builder request) {
        send(request, timeout, BodyHandlers.ofByteArray());
    }

    private byte[] send(HttpRequest.Builder builder, Duration limit, BodyHandler<byte[]> handler) {
        URI uri = builder.build().uri();
        Transport.Reply reply;
        try {
            reply = transport.send(builder, handler, limit, replaced.apply(uri));
        } catch (IOException e) {
            throw noAnswer(uri, String.valueOf(e.getMessage()), e);
        }
        if (reply.status() >= 300) {
            ErrorBody error = decode(uri, reply.body(), ErrorBody.class);
            // That says nothing about what was asked for, and passes once the properties agree.
            if (error.errorCode() == ErrorCode.UNAUTHORIZED || error.errorCode() == ErrorCode.FORBIDDEN) {
                throw new WinnowException(
                        ErrorCode.NOT_READY,
                        "%s refuses this role. Give all roles the same %s."
                                .formatted(uri.getAuthority(), AccessSettings.ADMINS.key()));
            }
            throw new WinnowException(error.errorCode(), error.error());
        }
        return reply.body();
    }

    private static <T> T decode(URI uri, byte[] body, Class<T> type) {
        try {
            return Json.MAPPER.readValue(body, type);
        } catch (IOException e) {
            throw noAnswer(uri, "its reply is not Winnow's", e);
        }
    }

    private static WinnowException noAnswer(URI uri, String why, Exception cause) {
        return new WinnowException(
                ErrorCode.NOT_READY, "No answer from " + uri.getAuthority() + " (" + why + ").", cause);
    }
}
