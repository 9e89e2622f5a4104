package io.winnow.controller.api;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.Map;

/**
 * Serves the pages, scripts and styles that are in the jars.
 *
 * @param policy the Content-Security-Policy that they run under
 */
public record BundledFiles(String policy) {
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html",
            "text/html",
            "css",
            "text/css",
            "js",
            "text/javascript",
            "svg",
            "image/svg+xml",
            "json",
            MediaType.APPLICATION_JSON);

    public Response serve(String resource) {
        String type = MEDIA_TYPES.get(resource.substring(resource.lastIndexOf('.') + 1));
        return Response.ok(open(resource), type + "; charset=utf-8")
                .header("Content-Security-Policy", policy)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-cache")
                .build();
    }

    static InputStream open(String resource) {
        InputStream in = BundledFiles.class.getResourceAsStream(resource);
        if (in == null) {
            throw new WinnowException(
                    ErrorCode.NOT_FOUND, "There is no file " + resource + ". See GET / or GET /help.");
        }
        return in;
    }
}
