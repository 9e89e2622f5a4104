package io.winnow.controller.api;

import org.glassfish.grizzly.http.Method;
import org.glassfish.grizzly.http.server.Request;

/** The most heap that a request is likely to hold, from what can be seen before it is read. */
public final class RequestSizes {
    private static final long SMALLEST = 256 << 10;
    /** Open segments, queued rows and their pages, with room for garbage. A body of any size streams through that. */
    private static final long LARGEST = 128 << 20;

    private static final long TEXT_EXPORT = 32 << 20;
    /** Its values become objects. */
    private static final int PER_BODY_BYTE = 32;

    private static final int PER_PACKED_BYTE = 1_000;

    private RequestSizes() {}

    public static long of(Request request) {
        String path = request.getRequestURI().replaceFirst("/+$", "");
        if (request.getRequest().isChunked() || path.endsWith("/ingestFromURI") || path.endsWith("/verify")) {
            return LARGEST;
        }
        if (request.getMethod() == Method.GET && path.endsWith("/rows")) {
            return "parquet".equalsIgnoreCase(request.getParameter("format")) ? LARGEST : TEXT_EXPORT;
        }
        long body = Math.min(Math.max(0, request.getContentLengthLong()), LARGEST);
        boolean packed = request.getHeader("Content-Encoding") != null
                || String.valueOf(request.getContentType()).matches("(?i).*(parquet|avro|gzip).*");
        return Math.min(SMALLEST + (packed ? PER_PACKED_BYTE : PER_BODY_BYTE) * body, LARGEST);
    }
}
