package io.winnow.table.secret;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts secrets back into what was masked, so that a mask is never stored or used in their place. */
public final class MaskedEdits {
    /** It would be masked in every place where a mask can stand. */
    private static final String PROBE = "dXNlcjpwYXNz";

    private MaskedEdits() {}

    /**
     * A config that was read, edited and sent back, with the stored secret for each mask.
     *
     * @throws WinnowException if a mask stands for nothing that is stored, or the text around it was changed
     */
    public static JsonNode restore(JsonNode given, @Nullable JsonNode stored) {
        return restore("", "", given, stored == null ? MissingNode.getInstance() : stored);
    }

    /** Settings with the current value for each masked one. One that is no longer set is left out. */
    public static Map<String, String> withCurrentSecrets(Map<String, String> masked, Map<String, String> current) {
        Map<String, String> settings = new TreeMap<>();
        masked.forEach((key, value) -> {
            String real = holdsMask(key, value) ? current.get(key) : value;
            if (real != null) {
                settings.put(key, real);
            }
        });
        return settings;
    }

    private static JsonNode restore(String path, String key, JsonNode given, JsonNode stored) {
        if (given.isObject()) {
            ObjectNode restored = JsonNodeFactory.instance.objectNode();
            for (Map.Entry<String, JsonNode> field : given.properties()) {
                String name = field.getKey();
                String place = path.isEmpty() ? name : path + "." + name;
                restored.set(name, restore(place, Secrets.keyOf(key, name), field.getValue(), stored.path(name)));
            }
            return restored;
        }
        if (given.isArray()) {
            ArrayNode restored = JsonNodeFactory.instance.arrayNode();
            for (int index = 0; index < given.size(); index++) {
                restored.add(restore(
                        path + "[" + index + "]", key, given.get(index), counterpart(key, given, index, stored)));
            }
            return restored;
        }
        if (!given.isTextual() || !holdsMask(key, given.asText())) {
            return given;
        }
        if (!Secrets.mask(key, stored).equals(given)) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    path + " holds the mask " + Secrets.MASK
                            + ", and no stored value matches it. Write the value in full.");
        }
        return stored;
    }

    /** The stored item that an item came from. Position decides only if no other item has changed. */
    private static JsonNode counterpart(String key, JsonNode given, int index, JsonNode stored) {
        JsonNode item = given.get(index);
        JsonNode inPlace = given.size() == stored.size() ? stored.path(index) : MissingNode.getInstance();
        if (Secrets.mask(key, inPlace).equals(item)) {
            return inPlace;
        }
        JsonNode moved = null;
        for (JsonNode candidate : stored) {
            if (Secrets.mask(key, candidate).equals(item)) {
                if (moved != null && !moved.equals(candidate)) {
                    return MissingNode.getInstance();
                }
                moved = candidate;
            }
        }
        if (moved != null) {
            return moved;
        }
        return othersAreInPlace(key, given, index, stored) ? inPlace : MissingNode.getInstance();
    }

    private static boolean othersAreInPlace(String key, JsonNode given, int index, JsonNode stored) {
        return IntStream.range(0, given.size())
                .filter(other -> other != index)
                .allMatch(other -> Secrets.mask(key, stored.path(other)).equals(Secrets.mask(key, given.get(other))));
    }

    private static boolean holdsMask(String key, String value) {
        return value.contains(Secrets.MASK)
                && occurrences(Secrets.mask(key, value.replace(Secrets.MASK, PROBE)), PROBE)
                        < occurrences(value, Secrets.MASK);
    }

    private static int occurrences(String text, String part) {
        return (text.length() - text.replace(part, "").length()) / part.length();
    }
}
