package io.winnow.table.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.util.regex.Pattern;

/** Reads JSON that a person wrote: comments, a byte order mark and trailing commas are fine, ambiguity is not. */
public final class ConfigJson {
    /** Schemas and configs are copied into every manifest. */
    public static final int MAX_BYTES = 1 << 20;

    private static final int MAX_DEPTH = 64;
    /** Where Jackson's messages turn from the input to Jackson's own API. */
    private static final Pattern LIBRARY_ADVICE =
            Pattern.compile("(?s)(?: \\(for |: enable `| \\(consider enabling|\\n).*");

    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private ConfigJson() {}

    /** @throws WinnowException with the given code and the line and column, or {@link ErrorCode#TOO_LARGE} */
    public static JsonNode read(byte[] body, ErrorCode code) {
        if (body.length > MAX_BYTES) {
            throw new WinnowException(
                    ErrorCode.TOO_LARGE, "The JSON has " + body.length + " bytes. Shorten it to 1 MB.");
        }
        try (JsonParser parser = MAPPER.createParser(body)) {
            return readOneValue(parser, code);
        } catch (IOException e) {
            throw new WinnowException(code, "The body is not text. Send JSON in UTF-8.", e);
        }
    }

    private static JsonNode readOneValue(JsonParser parser, ErrorCode code) throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw new WinnowException(code, "The body is empty. Send a JSON object.");
            }
            JsonNode value = MAPPER.readTree(parser);
            if (parser.nextToken() != null) {
                throw broken(code, parser.currentTokenLocation(), "more follows the end of the JSON; send one object");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw broken(code, requireNonNullElse(e.getLocation(), parser.currentLocation()), describe(e));
        } catch (NumberFormatException e) {
            throw broken(code, parser.currentTokenLocation(), "the exponent is too large; write a smaller number");
        }
    }

    private static String describe(JsonProcessingException e) {
        if (e instanceof StreamConstraintsException) {
            return "a key or number is too long, or the nesting is deeper than " + MAX_DEPTH + " levels";
        }
        String message = String.valueOf(e.getOriginalMessage());
        if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return "the text ends too early; close every string, comment, [ and {";
        }
        if (message.startsWith("Duplicate")) {
            return message + "; write each key once";
        }
        if (message.startsWith("Non-standard token")) {
            return "JSON has no such number; put it in double quotes";
        }
        return LIBRARY_ADVICE.matcher(message).replaceFirst("");
    }

    private static WinnowException broken(ErrorCode code, JsonLocation at, String problem) {
        return new WinnowException(
                code, "Invalid JSON at line " + at.getLineNr() + ", column " + at.getColumnNr() + ": " + problem + ".");
    }
}
