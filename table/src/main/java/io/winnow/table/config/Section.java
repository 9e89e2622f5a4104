package io.winnow.table.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.winnow.spi.data.DataType;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object of a user's JSON, while it is being parsed. It remembers the keys that were asked for, so that the others
 * can be reported. An absent object reads as an empty one; null and empty text read as absent.
 */
final class Section {
    private static final int MAX_SHOWN_LENGTH = 80;

    /** What the sections of one document share. */
    private record Document(ErrorCode code, Map<JsonPointer, Section> sections, List<String> warnings) {}

    private final Document document;
    private final JsonNode json;
    private final String path;
    private final JsonPointer pointer;
    private final Set<String> asked = new HashSet<>();

    private Section(Document document, JsonNode json, String path, JsonPointer pointer) {
        this.document = document;
        this.json = json;
        this.path = path;
        this.pointer = pointer;
    }

    /** @param code what a bad value is reported as */
    static Section root(JsonNode json, ErrorCode code) {
        if (!json.isObject()) {
            throw new WinnowException(code, "The JSON is " + show(json) + ": expected an object in { }.");
        }
        Section root =
                new Section(new Document(code, new HashMap<>(), new ArrayList<>()), json, "", JsonPointer.empty());
        root.document.sections().put(root.pointer, root);
        return root;
    }

    /** Ends the parse: what no one asked for, anywhere in the document, is unrecognized. */
    <T> Parsed<T> finish(T value) {
        Map<String, JsonNode> unrecognized = new TreeMap<>();
        for (Section section : document.sections().values()) {
            for (String key : section.keys()) {
                if (!section.asked.contains(key)) {
                    unrecognized.put(section.pointer.appendProperty(key).toString(), section.json.path(key));
                }
            }
        }
        return new Parsed<>(value, Collections.unmodifiableMap(unrecognized), List.copyOf(document.warnings()));
    }

    List<String> keys() {
        return json.properties().stream().map(Map.Entry::getKey).toList();
    }

    JsonNode node(String key) {
        asked.add(key);
        return json.path(key);
    }

    boolean has(String key) {
        JsonNode value = node(key);
        return !value.isMissingNode() && !value.isNull() && !"".equals(value.textValue());
    }

    Section section(String key) {
        return open(has(key) ? node(key) : MissingNode.getInstance(), pathOf(key), pointer.appendProperty(key));
    }

    List<Section> sections(String key) {
        List<Section> sections = new ArrayList<>();
        for (JsonNode item : list(key)) {
            int index = sections.size();
            sections.add(open(
                    item,
                    pathOf(key) + "[" + index + "]",
                    pointer.appendProperty(key).appendIndex(index)));
        }
        return sections;
    }

    List<String> texts(String key) {
        List<String> texts = new ArrayList<>();
        for (JsonNode item : list(key)) {
            if (!item.isTextual()) {
                throw invalid(key, "expected a list of names in double quotes");
            }
            texts.add(item.asText());
        }
        return texts;
    }

    /** A string, or the text of a number or boolean. */
    @Nullable
    String text(String key) {
        if (node(key).isContainerNode()) {
            throw invalid(key, "expected a single value, not a list or an object");
        }
        return has(key) ? node(key).asText() : null;
    }

    String requiredText(String key, String expected) {
        String text = text(key);
        if (text == null) {
            throw invalid(key, "expected " + expected);
        }
        return text;
    }

    /** @param parser throws {@link IllegalArgumentException} with a message that says what was expected */
    <T> @Nullable T parsed(String key, Function<String, T> parser) {
        String text = text(key);
        try {
            return text == null ? null : parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw invalid(key, String.valueOf(e.getMessage()));
        }
    }

    boolean flag(String key, boolean absent) {
        Boolean flag = parsed(key, text -> (Boolean) Values.fromText(DataType.BOOLEAN, 0, text));
        return flag == null ? absent : flag;
    }

    @Nullable
    Integer integer(String key, int min, int max) {
        String text = text(key);
        if (text == null) {
            return null;
        }
        String expected = "expected a whole number from " + min + " to " + max;
        int value;
        try {
            value = (Integer) Values.fromText(DataType.INT, 0, text);
        } catch (IllegalArgumentException e) {
            throw invalid(key, expected);
        }
        if (value < min || value > max) {
            throw invalid(key, expected);
        }
        return value;
    }

    /** One of the options, which are in upper case, written in any case. The first is the default. */
    String choice(String key, String... options) {
        String choice = requireNonNullElse(text(key), options[0]).toUpperCase(Locale.ROOT);
        if (!List.of(options).contains(choice)) {
            throw invalid(key, "expected one of " + String.join(", ", options));
        }
        return choice;
    }

    /** Knows keys that are only descriptions, or that ask for what Winnow does anyway. */
    void accept(String... keys) {
        asked.addAll(List.of(keys));
    }

    /** Warns of each of the keys that is set. */
    void ignore(String reason, String... keys) {
        for (String key : keys) {
            ignoreUnless(key, reason);
        }
    }

    /** Warns of a key that is set to anything but the harmless values, such as Pinot's default. */
    void ignoreUnless(String key, String reason, String... harmless) {
        if (!isUnset(node(key), List.of(harmless))) {
            warn(key, "is kept but has no effect: " + reason);
        }
    }

    /** Refuses any of the keys that is set. */
    void refuse(String advice, String... keys) {
        for (String key : keys) {
            if (isSet(key)) {
                throw unsupported(key, advice);
            }
        }
    }

    /** Whether the value holds anything but nulls, false, zeros and empty text, at any depth. */
    boolean isSet(String key) {
        return !isUnset(node(key), List.of());
    }

    void warn(String key, String predicate) {
        document.warnings().add(pathOf(key) + " " + predicate + ".");
    }

    WinnowException invalid(String key, String problem) {
        return new WinnowException(document.code(), describe(key) + ": " + problem + ".");
    }

    WinnowException unsupported(String key, String advice) {
        return new WinnowException(
                ErrorCode.UNSUPPORTED_SETTING,
                describe(key) + ", which would change results and is not supported yet: " + advice + ".");
    }

    private Iterable<JsonNode> list(String key) {
        if (has(key) && !node(key).isArray()) {
            throw invalid(key, "expected a list in [ ]");
        }
        return node(key);
    }

    private Section open(JsonNode object, String objectPath, JsonPointer objectPointer) {
        if (!object.isObject() && !object.isMissingNode()) {
            throw new WinnowException(
                    document.code(), objectPath + " is " + show(object) + ": expected an object in { }.");
        }
        return document.sections()
                .computeIfAbsent(objectPointer, absent -> new Section(document, object, objectPath, objectPointer));
    }

    private String pathOf(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    private String describe(String key) {
        return pathOf(key) + " is " + show(json.path(key));
    }

    private static String show(JsonNode value) {
        String text = value.isMissingNode() ? "missing" : value.toString();
        return text.length() <= MAX_SHOWN_LENGTH
                ? text
                : text.substring(0, text.offsetByCodePoints(MAX_SHOWN_LENGTH, -1)) + "...";
    }

    private static boolean isUnset(JsonNode value, List<String> harmless) {
        if (value.isContainerNode()) {
            return value.valueStream().allMatch(item -> isUnset(item, harmless));
        }
        String text = value.isNull() ? "" : value.asText();
        return Stream.concat(Stream.of("", "false", "0", "0.0"), harmless.stream())
                .anyMatch(text::equalsIgnoreCase);
    }
}
