package io.winnow.controller.api;

import io.winnow.ingest.RowInput;
import io.winnow.ingest.read.Refusals;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a request says about the rows in its body.
 *
 * @param maxBytes the limit on a body, which holds for a compressed one's content too
 */
public record RowBodies(long maxBytes) {
    /** @param isOption whether a query parameter is to be read as one of the {@link ReadOptions} */
    RowInput of(
            InputStream body,
            @Nullable String contentType,
            HttpHeaders headers,
            UriInfo uri,
            Predicate<String> isOption) {
        String encoding = headers.getHeaderString(HttpHeaders.CONTENT_ENCODING);
        if (encoding != null && !encoding.matches("(?i)(x-)?gzip|identity|")) {
            throw new WinnowException(
                    ErrorCode.UNSUPPORTED_FORMAT,
                    "Content-Encoding " + Refusals.quote(encoding) + " is not supported. Use gzip, or none.");
        }
        Map<String, String> given = new HashMap<>();
        uri.getQueryParameters().forEach((name, values) -> {
            if (isOption.test(name)) {
                if (values.size() > 1) {
                    throw new WinnowException(
                            ErrorCode.INVALID_REQUEST,
                            "The parameter " + Refusals.quote(name) + " is given twice. Give it once.");
                }
                given.put(name, values.get(0));
            }
        });
        try {
            return new RowInput(body, contentType, ReadOptions.parse(given, ""), Map.of(), maxBytes);
        } catch (IllegalArgumentException e) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, String.valueOf(e.getMessage()), e);
        }
    }
}
