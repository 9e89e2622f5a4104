package io.winnow.cluster.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.winnow.cluster.access.AccessSettings;
import io.winnow.cluster.access.Tls;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.ext.ContextResolver;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.glassfish.grizzly.http.server.HttpHandler;
import org.glassfish.grizzly.http.server.HttpServer;
import org.glassfish.grizzly.http.server.NetworkListener;
import org.glassfish.grizzly.http.server.Request;
import org.glassfish.grizzly.http.server.Response;
import org.glassfish.grizzly.ssl.SSLEngineConfigurator;
import org.glassfish.grizzly.threadpool.ThreadPoolConfig;
import org.glassfish.jersey.grizzly2.httpserver.GrizzlyHttpContainer;
import org.glassfish.jersey.jackson.JacksonFeature;
import org.glassfish.jersey.server.ContainerFactory;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.server.ServerProperties;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A role's HTTP port. It is bound first, because the role's name in Helix holds it, and answers 503 until it serves. */
public final class HttpService implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HttpService.class);

    /** Roles call each other back while they answer, so a small pool could wait on itself. */
    public static final int MAX_WORKERS = 1_024;

    /** How long a client may pause in the midst of an upload or an export, which holds a thread and a pin. */
    private static final Duration STALL_LIMIT = Duration.ofMinutes(15);

    /** How long a client may go on sending a body that was not admitted, before it loses the connection. */
    private static final Duration LINGER = Duration.ofSeconds(10);

    /** Each holds a thread for as long as its sender likes, and anyone can be that sender. */
    private static final int MAX_BODIES_SKIPPED = 64;

    private final Semaphore skipping = new Semaphore(MAX_BODIES_SKIPPED);
    private final HttpServer server = new HttpServer();
    private final NetworkListener listener;
    private final Doorman doorman;
    private volatile @Nullable GrizzlyHttpContainer container;
    private volatile @Nullable Forwarder forwarder;
    private volatile BodyLimit bodyLimit = BodyLimit.NONE;
    private volatile Capacity capacity = Capacity.UNLIMITED;

    private HttpService(String host, int port, AccessSettings access) {
        doorman = new Doorman(access, AccessSettings.isLoopback(host), host);
        listener = new NetworkListener("http", host, port);
        Tls tls = access.tls();
        if (tls != null) {
            listener.setSecure(true);
            listener.setSSLEngineConfig(new SSLEngineConfigurator(tls.serving(), false, false, false));
        }
        listener.getKeepAlive().setMaxRequestsCount(-1);
        listener.getTransport()
                .setWorkerThreadPoolConfig(ThreadPoolConfig.defaultConfig()
                        .setPoolName("http")
                        .setCorePoolSize(2)
                        .setMaxPoolSize(MAX_WORKERS));
        listener.getTransport().setReadTimeout(STALL_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        listener.getTransport().setWriteTimeout(STALL_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        server.addListener(listener);
        server.getServerConfiguration().setPassTraceRequest(true);
        server.getServerConfiguration().setDefaultQueryEncoding(UTF_8);
        server.getServerConfiguration().addHttpHandler(new Dispatcher(), "/");
    }

    public static HttpService bind(String host, int port, AccessSettings access) throws IOException {
        access.warnOfLeaks(host);
        HttpService service = new HttpService(host, port, access);
        try {
            service.server.start();
            return service;
        } catch (IOException | UnresolvedAddressException e) {
            service.close();
            throw cannotListen(host, port, e);
        }
    }

    public static WinnowException cannotListen(String host, int port, Exception cause) {
        return new WinnowException(
                ErrorCode.IN_USE,
                "Cannot listen on %s:%d (%s). Stop what uses the port, or choose another host or port."
                        .formatted(host, port, requireNonNullElse(cause.getMessage(), "unknown host")),
                cause);
    }

    public URI url() {
        return urlAt(listener.getHost());
    }

    public URI urlAt(String host) {
        return URI.create((listener.isSecure() ? "https://" : "http://")
                + (host.contains(":") ? "[" + host + "]" : host) + ":" + listener.getPort());
    }

    /** Call it before {@link #serve}. */
    public void forwardWith(Forwarder toLeader) {
        forwarder = toLeader;
    }

    /** Call it before {@link #serve}. */
    public void limitBodies(BodyLimit limit) {
        bodyLimit = limit;
    }

    /** Call it before {@link #serve}. */
    public void limitRequests(Capacity limit) {
        capacity = limit;
    }

    /** @param components JAX-RS resources, filters and features */
    public void serve(Object... components) {
        ResourceConfig config = new ResourceConfig()
                .property(ServerProperties.WADL_FEATURE_DISABLE, true)
                .property(ServerProperties.FEATURE_AUTO_DISCOVERY_DISABLE, true)
                .register(JacksonFeature.withoutExceptionMappers())
                .register(new SharedMapper())
                .register(new ErrorMapper())
                .register(new RouteRights())
                .register(new MaskedAnswers())
                .register(new StreamedAnswers())
                .register(new CutOffBodies())
                .register(bodyLimit)
                .registerInstances(components);
        GrizzlyHttpContainer started = ContainerFactory.createContainer(GrizzlyHttpContainer.class, config);
        started.start();
        container = started;
    }

    @Override
    public void close() {
        server.shutdownNow();
        GrizzlyHttpContainer started = container;
        if (started != null) {
            started.destroy();
        }
    }

    private final class Dispatcher extends HttpHandler {
        /** A client that asks before it sends, as curl does, is spared the upload. */
        @Override
        protected boolean sendAcknowledgment(Request request, Response response) throws IOException {
            try {
                admit(request);
                return super.sendAcknowledgment(request, response);
            } catch (WinnowException e) {
                refuse(request, response, e);
                return false;
            }
        }

        private void admit(Request request) {
            request.setAttribute(RouteRights.ATTRIBUTE, doorman.admit(request));
            if (bodyLimit.refuses(request)) {
                throw bodyLimit.refusal();
            }
            // Jersey would route the path without what follows, while each rule that reads the path would see it.
            if (request.getRequest().getRequestURI().contains(";")) {
                throw new WinnowException(ErrorCode.INVALID_REQUEST, "A ; in a path must be written as %3B.");
            }
        }

        @Override
        public void service(Request request, Response response) throws IOException {
            GrizzlyHttpContainer started = container;
            Forwarder toLeader = forwarder;
            try {
                admit(request);
                if (started == null) {
                    throw new WinnowException(ErrorCode.NOT_READY, "Still starting. Try again.");
                }
                requireEscapedQuery(request);
                if (toLeader == null || !toLeader.forward(request, response)) {
                    capacity.serve(request, () -> started.service(request, response));
                }
            } catch (WinnowException e) {
                refuse(request, response, e);
            }
            if (response.getStatus() >= 400 || ForwardedRequests.isForwarded(request)) {
                skipBody(request);
            }
        }

        /** curl sends {@code ?delimiter=|} as it is typed, and Jersey would fail on it. */
        private void requireEscapedQuery(Request request) {
            try {
                new URI("?" + requireNonNullElse(request.getQueryString(), ""));
            } catch (URISyntaxException e) {
                throw new WinnowException(
                        ErrorCode.INVALID_REQUEST,
                        "Character " + e.getIndex() + " of the URL's query must be percent-encoded, as %7C is for |,"
                                + " %5C for \\ and %25 for %.",
                        e);
            }
        }

        private void refuse(Request request, Response response, WinnowException failure) throws IOException {
            if (response.isCommitted()) {
                // The status has gone out. Only a broken connection tells the client that the answer is not whole.
                request.getContext().getConnection().terminateSilently();
                return;
            }
            ErrorCode code = failure.code();
            response.reset();
            response.setStatus(code.httpStatus());
            if (code.retryable()) {
                response.setHeader(HttpHeaders.RETRY_AFTER, "1");
            }
            if (code == ErrorCode.UNAUTHORIZED) {
                // A page that has its own form would get the browser's prompt over it.
                if (request.getHeader("X-Requested-With") == null) {
                    response.addHeader(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"Winnow\", charset=\"UTF-8\"");
                }
                response.addHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"Winnow\"");
            }
            response.setContentType(MediaType.APPLICATION_JSON);
            byte[] body = Json.bytes(new ErrorBody(code.httpStatus(), failure.getMessage(), code));
            response.setContentLength(body.length);
            response.getOutputStream().write(body);
            response.flush();
        }

        /**
         * Many clients, and a standby, read the answer only once they have sent the whole body, so an early close would
         * lose a refusal.
         */
        private void skipBody(Request request) {
            if (request.getInputBuffer().isFinished()) {
                return;
            }
            if (!skipping.tryAcquire()) {
                request.getContext().getConnection().closeSilently();
                return;
            }
            long start = System.nanoTime();
            boolean admitted = request.getAttribute(RouteRights.ATTRIBUTE) != null && !bodyLimit.refuses(request);
            long allowed = admitted ? bodyLimit.bytes() : 0;
            byte[] buffer = new byte[8192];
            try {
                InputStream body = request.getInputStream();
                for (int count = 0; count >= 0; count = body.read(buffer)) {
                    allowed -= count;
                    if (allowed < 0 && System.nanoTime() - start > LINGER.toNanos()) {
                        request.getContext().getConnection().closeSilently();
                        return;
                    }
                }
            } catch (IOException e) {
                LOG.debug("A body was closed or cut off", e);
            } finally {
                skipping.release();
            }
        }
    }

    private static final class SharedMapper implements ContextResolver<ObjectMapper> {
        @Override
        public ObjectMapper getContext(Class<?> type) {
            return Json.MAPPER;
        }
    }
}
