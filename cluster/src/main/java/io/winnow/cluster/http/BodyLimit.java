package io.winnow.cluster.http;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import java.io.FilterInputStream;
import java.io.IOException;
import java.util.Locale;
import org.glassfish.grizzly.http.server.Request;

/**
 * The most that a client may send in one request. What roles send each other, below /internal, is not limited.
 *
 * @param property what raises it
 */
public record BodyLimit(long bytes, String property) implements ContainerRequestFilter {
    static final BodyLimit NONE = new BodyLimit(Long.MAX_VALUE, "");

    /** Whether the request announces too much, so that it can be refused unread. */
    boolean refuses(Request request) {
        return request.getContentLengthLong() > bytes && appliesTo(request.getRequestURI());
    }

    private static boolean appliesTo(String path) {
        return !path.startsWith("/internal/");
    }

    WinnowException refusal() {
        return new WinnowException(
                ErrorCode.TOO_LARGE,
                String.format(
                        Locale.ROOT,
                        "The body is over the limit of %,d bytes. Send it in parts, or raise %s.",
                        bytes,
                        property));
    }

    /** A chunked body announces nothing, so it is counted. */
    @Override
    public void filter(ContainerRequestContext request) {
        if (!appliesTo("/" + request.getUriInfo().getPath())) {
            return;
        }
        request.setEntityStream(new FilterInputStream(request.getEntityStream()) {
            private long left = bytes;

            @Override
            public int read() throws IOException {
                int next = in.read();
                count(next < 0 ? 0 : 1);
                return next;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int read = in.read(buffer, offset, length);
                count(Math.max(read, 0));
                return read;
            }

            private void count(int read) {
                left -= read;
                if (left < 0) {
                    throw refusal();
                }
            }
        });
    }
}
