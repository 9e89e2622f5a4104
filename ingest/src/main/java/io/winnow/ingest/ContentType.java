package io.winnow.ingest;

import io.winnow.ingest.read.Refusals;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a Content-Type header says about a body. */
record ContentType(RowFormat format, Charset charset) {
    static ContentType parse(@Nullable String header) {
        if (header == null || header.isBlank()) {
            throw unsupported("The request has no Content-Type.");
        }
        String[] parts = header.split(";", -1);
        String mediaType = parts[0].strip().toLowerCase(Locale.ROOT);
        RowFormat format = Arrays.stream(RowFormat.values())
                .filter(candidate -> candidate.isCalled(mediaType))
                .findFirst()
                .orElseThrow(() -> unsupported("Content-Type " + Refusals.quote(mediaType) + " is not a row format."));
        return new ContentType(format, format.isTyped() ? StandardCharsets.UTF_8 : charset(parts));
    }

    private static Charset charset(String[] parts) {
        for (String part : parts) {
            String[] parameter = part.split("=", 2);
            if (parameter.length == 2 && parameter[0].strip().equalsIgnoreCase("charset")) {
                String name = parameter[1].replace("\"", "").strip();
                try {
                    return Charset.forName(name);
                } catch (IllegalArgumentException e) {
                    throw new WinnowException(
                            ErrorCode.UNSUPPORTED_FORMAT,
                            "The charset " + Refusals.quote(name) + " is not supported. Send the body as UTF-8.",
                            e);
                }
            }
        }
        return StandardCharsets.UTF_8;
    }

    private static WinnowException unsupported(String problem) {
        String choices =
                Arrays.stream(RowFormat.values()).map(RowFormat::contentType).collect(Collectors.joining(", "));
        return new WinnowException(
                ErrorCode.UNSUPPORTED_FORMAT,
                problem + " Send one of " + choices
                        + ". With curl, for example: -H 'Content-Type: text/csv' --data-binary @rows.csv");
    }
}
