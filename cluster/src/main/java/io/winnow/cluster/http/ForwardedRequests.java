package io.winnow.cluster.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.glassfish.grizzly.http.server.Request;

/** How a request's address and headers travel from a standby to the leader. */
public final class ForwardedRequests {
    /** Names the client. A request that has it is never forwarded again. */
    static final String CLIENT_HEADER = "Winnow-Forwarded-For";

    /** The JDK's client sends only ASCII, and would make two different Idempotency-Keys alike. */
    private static final String ESCAPED_PREFIX = "winnow-escaped-";

    private static final Pattern PLAIN_VALUE = Pattern.compile("[ -~]*");
    private static final Pattern ILLEGAL_IN_URI = Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]");
    private static final Set<String> OF_ONE_CONNECTION = Set.of(
            "connection",
            "content-length",
            "expect",
            "host",
            "http2-settings",
            "keep-alive",
            "te",
            "trailer",
            "transfer-encoding",
            "upgrade");

    private ForwardedRequests() {}

    /** Where the request came from, whichever controller it reached first. */
    public static String clientAddress(Request request) {
        return requireNonNullElse(request.getHeader(CLIENT_HEADER), request.getRemoteAddr());
    }

    static boolean isForwarded(Request request) {
        return request.getHeader(CLIENT_HEADER) != null;
    }

    static boolean isEndToEnd(String header) {
        return !OF_ONE_CONNECTION.contains(header.toLowerCase(Locale.ROOT));
    }

    static HttpRequest copy(Request request, URI leader, HttpRequest.BodyPublisher body) {
        String query = request.getQueryString();
        String target = ILLEGAL_IN_URI
                .matcher(request.getRequestURI() + (query == null ? "" : "?" + query))
                .replaceAll(illegal -> URLEncoder.encode(illegal.group(), UTF_8));
        try {
            HttpRequest.Builder copy = HttpRequest.newBuilder(URI.create(leader + target))
                    .method(request.getMethod().getMethodString(), body)
                    .header(CLIENT_HEADER, request.getRemoteAddr());
            for (String name : request.getHeaderNames()) {
                // The standby has held Origin to its own address, which is not the leader's.
                if (isEndToEnd(name) && !name.equalsIgnoreCase("Origin")) {
                    request.getHeaders(name).forEach(value -> add(copy, name, value));
                }
            }
            return copy.build();
        } catch (IllegalArgumentException e) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    "The request's method, address or headers are malformed. Correct them.",
                    e);
        }
    }

    /** Gives escaped headers their names and values back. */
    static void restore(Request request) {
        Map<String, String> escaped = new HashMap<>();
        for (String name : request.getHeaderNames()) {
            if (name.toLowerCase(Locale.ROOT).startsWith(ESCAPED_PREFIX)) {
                escaped.put(name.substring(ESCAPED_PREFIX.length()), request.getHeader(name));
            }
        }
        try {
            escaped.forEach((name, value) -> request.getRequest().setHeader(name, URLDecoder.decode(value, UTF_8)));
        } catch (IllegalArgumentException e) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    "Headers named Winnow-Escaped-* are the controllers' own. Leave them out.",
                    e);
        }
    }

    private static void add(HttpRequest.Builder copy, String name, String value) {
        if (PLAIN_VALUE.matcher(value).matches()) {
            copy.header(name, value);
        } else {
            copy.header(ESCAPED_PREFIX + name, URLEncoder.encode(value, UTF_8));
        }
    }
}
