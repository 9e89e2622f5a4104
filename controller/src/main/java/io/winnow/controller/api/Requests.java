package io.winnow.controller.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cluster.http.ForwardedRequests;
import io.winnow.cluster.http.Params;
import io.winnow.spi.data.TableType;
import io.winnow.spi.settings.Setting;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.state.ConfigEdit;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.glassfish.grizzly.http.server.Request;
import org.glassfish.jersey.media.multipart.BodyPart;
import org.glassfish.jersey.media.multipart.FormDataMultiPart;
import org.jspecify.annotations.Nullable;

/** Parameters and bodies that several routes take. */
public final class Requests {
    private static final int MAX_CONFIG_BYTES = 1 << 20;

    private Requests() {}

    public static @Nullable TableType type(@Nullable String text) {
        return Params.choice("type", text, TableType.class).orElse(null);
    }

    /** A grace period for dropped files, in milliseconds. */
    static @Nullable Long retention(@Nullable String text) {
        return Params.parse(Setting.period("retention", ""), text)
                .map(Duration::toMillis)
                .orElse(null);
    }

    /** Whatever the content type says, since curl calls it a form unless told otherwise. */
    public static JsonNode json(InputStream body, ErrorCode ifInvalid) throws IOException {
        return ConfigJson.read(limited(body), ifInvalid);
    }

    /** An empty body stands for an empty object. */
    static JsonNode optionalJson(InputStream body) throws IOException {
        byte[] bytes = limited(body);
        return bytes.length == 0 ? Json.MAPPER.createObjectNode() : ConfigJson.read(bytes, ErrorCode.INVALID_REQUEST);
    }

    private static byte[] limited(InputStream body) throws IOException {
        byte[] bytes = body.readNBytes(MAX_CONFIG_BYTES + 1);
        if (bytes.length > MAX_CONFIG_BYTES) {
            throw new WinnowException(
                    ErrorCode.TOO_LARGE,
                    "A schema, config, query or list of segments may have at most 1 MB. Rows go to POST /tables/{name}/rows.");
        }
        return bytes;
    }

    /** @param what the file holds, for the message */
    public static BodyPart onlyPart(FormDataMultiPart form, String what) {
        if (form.getBodyParts().size() != 1) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, "The form must have exactly one part: the " + what + "'s file.");
        }
        return form.getBodyParts().get(0);
    }

    /** Who says that they make a change, and why. */
    static ConfigEdit.Audit audit(Request request) {
        return new ConfigEdit.Audit(
                request.getHeader("Winnow-Author"),
                request.getHeader("Winnow-Comment"),
                ForwardedRequests.clientAddress(request));
    }

    public static Optional<String> text(JsonNode object, String field) {
        JsonNode value = object.path(field);
        if (value.isContainerNode()) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, field + " must be text.");
        }
        return value.isMissingNode() || value.isNull() ? Optional.empty() : Optional.of(value.asText());
    }

    /** A flat object, or nothing. Numbers and booleans become text, and nulls are left out. */
    static Map<String, String> textMap(JsonNode object, String what) {
        if (!object.isObject() && !object.isMissingNode() && !object.isNull()) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, what + " must be a JSON object of keys and values.");
        }
        Map<String, String> map = new TreeMap<>();
        object.properties()
                .forEach(entry -> text(object, entry.getKey()).ifPresent(value -> map.put(entry.getKey(), value)));
        return map;
    }

    /** An array of texts, or nothing. */
    static List<String> texts(JsonNode object, String field) {
        JsonNode array = object.path(field);
        if (array.isObject()
                || (array.isValueNode() && !array.isNull())
                || !array.valueStream().allMatch(JsonNode::isTextual)) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, field + " must be a JSON array of texts.");
        }
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** For an object in which a misspelt field must not pass for an absent one. */
    static JsonNode only(JsonNode object, List<String> fields) {
        if (!object.isObject()) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, "Expected a JSON object with " + String.join(", ", fields) + ".");
        }
        object.fieldNames().forEachRemaining(given -> {
            if (!fields.contains(given)) {
                throw new WinnowException(
                        ErrorCode.INVALID_REQUEST,
                        "There is no field %s here. Use %s.".formatted(given, String.join(", ", fields)));
            }
        });
        return object;
    }

    public static String required(String parameter, @Nullable String text) {
        if (text == null || text.isBlank()) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, "The parameter " + parameter + " is missing. Add it to the URL.");
        }
        return text;
    }

    static WinnowException missing(String field) {
        return new WinnowException(ErrorCode.INVALID_REQUEST, "The body must give " + field + ".");
    }
}
