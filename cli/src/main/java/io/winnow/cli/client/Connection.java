package io.winnow.cli.client;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import io.winnow.cli.text.Text;
import io.winnow.cluster.Patience;
import io.winnow.cluster.access.Login;
import io.winnow.cluster.http.ErrorBody;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** HTTP to one controller. A refusal is thrown with the controller's own code and message, on one line. */
final class Connection {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_ERROR_BYTES = 1 << 20;
    private static final ObjectReader READER =
            Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private final Login login;
    private final HttpClient http;
    private final String controller;
    private final Duration timeout;
    private final Patience patience;

    /** An address that has never taken a connection is most likely wrong. One that has may be restarting. */
    private volatile boolean reached;

    Connection(URI controller, Login login, Duration timeout) {
        this.login = login;
        // A redirect could take the credentials elsewhere.
        this.http = login.client()
                .followRedirects(login.credential() == null ? HttpClient.Redirect.NORMAL : HttpClient.Redirect.NEVER)
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
        this.controller = controller.toString().replaceFirst("/+$", "");
        this.timeout = timeout;
        this.patience = new Patience(timeout);
    }

    HttpRequest.Builder request(Route route) {
        return untimedRequest(route).timeout(timeout);
    }

    /** For a body whose size decides how long it takes. */
    HttpRequest.Builder untimedRequest(Route route) {
        return login.sign(HttpRequest.newBuilder(URI.create(controller + route.text())));
    }

    /** For a request that does no harm if it arrives twice. */
    <T> Answer<T> insist(HttpRequest.Builder request, Class<T> type) {
        return patience.get(() -> read(send(request), type));
    }

    /** Repeats the request only while it is certain to have changed nothing. */
    <T> Answer<T> once(HttpRequest.Builder request, Class<T> type) {
        return patience.get(() -> {
            try {
                return read(send(request), type);
            } catch (WinnowException e) {
                throw e.code() == ErrorCode.OUTCOME_UNKNOWN
                        ? new WinnowException(ErrorCode.INTERNAL, e.getMessage(), e)
                        : e;
            }
        });
    }

    /** The caller closes the body. */
    HttpResponse<InputStream> open(HttpRequest.Builder request) {
        return patience.get(() -> send(request));
    }

    private HttpResponse<InputStream> send(HttpRequest.Builder request) {
        try {
            HttpResponse<InputStream> response = http.send(request.build(), BodyHandlers.ofInputStream());
            reached = true;
            if (response.statusCode() < 300) {
                return response;
            }
            try (InputStream body = response.body()) {
                ErrorBody error = decode(body.readNBytes(MAX_ERROR_BYTES), ErrorBody.class)
                        .value();
                throw error.errorCode() == null || error.error() == null
                        ? foreignAnswer(null)
                        : new WinnowException(
                                error.errorCode(),
                                Text.safe(error.error())
                                        + (error.errorCode() == ErrorCode.UNAUTHORIZED
                                                ? " Give them in WINNOW_CREDENTIALS, or with --credentials."
                                                : ""));
            }
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw new WinnowException(
                    reached ? ErrorCode.NOT_READY : ErrorCode.INTERNAL,
                    "No controller answers at " + controller
                            + ". Start one with bin/winnow start, or give its address with --controller or WINNOW_CONTROLLER.",
                    e);
        } catch (SSLHandshakeException e) {
            throw new WinnowException(
                    ErrorCode.INTERNAL,
                    Text.safe("Cannot trust " + controller + " (" + e.getMessage()
                            + "). Give its certificate with --ca-certs or WINNOW_CA_CERTS."),
                    e);
        } catch (IOException e) {
            throw noAnswer(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw noAnswer(e);
        }
    }

    private <T> Answer<T> read(HttpResponse<InputStream> response, Class<T> type) {
        try (InputStream body = response.body()) {
            return decode(body.readAllBytes(), type);
        } catch (IOException e) {
            throw noAnswer(e);
        }
    }

    private <T> Answer<T> decode(byte[] body, Class<T> type) {
        try {
            JsonNode json = READER.readTree(body);
            if (!json.isContainerNode()) {
                throw foreignAnswer(null);
            }
            return new Answer<>(json, READER.treeToValue(json, type));
        } catch (IOException e) {
            throw foreignAnswer(e);
        }
    }

    private WinnowException noAnswer(Exception cause) {
        reached = true;
        return new WinnowException(
                ErrorCode.OUTCOME_UNKNOWN,
                Text.safe("No whole answer came from " + controller + " (" + cause
                        + "). A change may have taken effect."),
                cause);
    }

    private WinnowException foreignAnswer(@Nullable Exception cause) {
        return new WinnowException(
                ErrorCode.INTERNAL,
                "The answer from " + controller + " is not a Winnow controller's. Check the address.",
                cause);
    }
}
