package io.winnow.ingest.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.winnow.ingest.read.JsonText;
import io.winnow.ingest.read.Limits;
import io.winnow.ingest.read.Refusals;
import io.winnow.ingest.text.JsonValues;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses what Kafka Connect's JsonConverter writes, with or without a schema, into maps, lists, strings and booleans.
 * A number stays {@link JsonText}, so that it is rounded once at most, by its column.
 */
final class ConnectJson {
    private static final String SCHEMA_START = "{\"schema\":";

    /** The last message up to the end of its schema. That is most of a message and seldom changes, so it is parsed once. */
    private @Nullable String knownStart;

    private @Nullable ConnectSchema knownSchema;
    private int items;

    record Message(@Nullable ConnectSchema schema, @Nullable Object payload) {}

    Message parse(byte[] bytes) throws IOException {
        String text = text(bytes);
        ConnectSchema schema = null;
        if (text.startsWith(SCHEMA_START + "{")) {
            if (knownStart == null || !text.startsWith(knownStart)) {
                learnSchema(text);
            }
            if (knownStart != null) {
                schema = knownSchema;
                text = SCHEMA_START + "null" + text.substring(knownStart.length());
            }
        }
        Object root = whole(text);
        if (root instanceof Map<?, ?> wrapper && wrapper.containsKey("schema") && wrapper.containsKey("payload")) {
            return new Message(
                    schema != null ? schema : ConnectSchema.of(wrapper.get("schema")), wrapper.get("payload"));
        }
        return new Message(null, root);
    }

    private static String text(byte[] bytes) {
        if (bytes.length > Limits.ROW_LENGTH) {
            throw Limits.exceeded("The message", Limits.ROW_LENGTH, "bytes");
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw ValueDecoder.refusal("The message is not UTF-8 text. Set the connector's value.converter to"
                    + " org.apache.kafka.connect.json.JsonConverter.");
        }
    }

    private void learnSchema(String text) throws IOException {
        knownStart = null;
        try (JsonParser json = JsonValues.FACTORY.createParser(text)) {
            json.nextToken();
            json.nextValue();
            items = 0;
            knownSchema = ConnectSchema.of(value(json));
            knownStart = text.substring(0, (int) json.currentLocation().getCharOffset());
        } catch (JsonProcessingException e) {
            // Parsing the whole message will report it.
        }
    }

    private @Nullable Object whole(String text) throws IOException {
        items = 0;
        try (JsonParser json = JsonValues.FACTORY.createParser(text)) {
            Object root = json.nextToken() == null ? null : value(json);
            if (json.nextToken() != null) {
                throw ValueDecoder.refusal("The message holds more than one JSON value. Expected one change event.");
            }
            return root;
        } catch (StreamConstraintsException e) {
            throw Limits.exceeded(
                    "The message", Limits.NESTING, "levels of nesting, or has an overlong name or number");
        } catch (JsonProcessingException e) {
            throw ValueDecoder.refusal("The message is not valid JSON: "
                    + Refusals.shorten(e.getOriginalMessage().split(" \\(|[:,] e", 2)[0], 200) + ".");
        }
    }

    private @Nullable Object value(JsonParser json) throws IOException {
        if (++items > Limits.ROW_ITEMS) {
            throw Limits.exceeded("The message", Limits.ROW_ITEMS, "values");
        }
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    json.nextToken();
                    members.put(name, value(json));
                }
                yield members;
            }
            case START_ARRAY -> {
                List<@Nullable Object> list = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    list.add(value(json));
                }
                yield list;
            }
            case VALUE_STRING -> json.getText();
            case VALUE_TRUE, VALUE_FALSE -> Boolean.valueOf(json.getBooleanValue());
            case VALUE_NULL -> null;
            default -> new JsonText(json.getText());
        };
    }
}
