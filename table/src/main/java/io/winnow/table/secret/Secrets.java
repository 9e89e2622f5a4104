package io.winnow.table.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Masks secrets by pattern. A key names a secret if it <em>ends</em> in one of a few words, so {@code auth.token} does
 * and {@code token_count} does not. Masking twice changes nothing more, and takes time linear in the text.
 */
public final class Secrets {
    public static final String MASK = "*****";

    /** Hadoop's keys for Azure end in the storage account that they are for. */
    private static final String AZURE_HOST = "(?:\\.[\\w-]{1,63}\\.(?:dfs|blob)(?:\\.[\\w-]{1,63}){2,4})";

    /** The first two letters of any word below. Every answer and log line is masked, and this rules out most positions. */
    private static final String ONSET = "(?=[acjkpstu][aceoprsuwz])";

    private static final String WORD = ONSET + "(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|authorization"
            + "|azure\\.account\\.key\\.[\\w-]{1,63}|azure\\.sas\\.[\\w-]{1,63}(?=" + AZURE_HOST + ")"
            + "|(?:api|access|secret|private|account|keystore)[._-]?key(?:[._-]?id)?|jaas(?:[._-]?config)?|user[._-]?info)"
            + "(?:[._-]?(?:value|\\d{1,3}))?" + AZURE_HOST + "?";
    private static final Pattern KEY = Pattern.compile("(?i)" + WORD + "$");

    /** Everything under such a key is secret, whatever the keys inside are called. */
    private static final Pattern HOLDER = Pattern.compile("(?i)(?:credentials?|secrets)$");

    /** Its keys are the names of columns. */
    private static final String BY_COLUMN = "columnPartitionMap";

    private static final String SEPARATOR = "(?: ?= ?|\\\\?[\"'] ?[:=] ?| is (?=\\\\?\")|(?<=authorization): ?)";
    private static final String VALUE = "(?:\"(?<double>[^\"\\\\\\n]*+(?:\\\\.[^\"\\\\\\n]*+)*+)"
            + "|\\\\\"(?<escaped>[^\"\\\\\\n]*+(?:\\\\[^\"][^\"\\\\\\n]*+)*+)"
            + "|'(?<single>[^'\\n]*+)"
            + "|(?![{\\[]|(?:null|true|false)\\b)"
            + "(?:(?<=[\"']: ?)(?<number>[\\d.+-]++)|(?<bare>(?:(?:bearer|basic|digest|token) )?[^\\s&\"\\\\]++)))";
    private static final Pattern ASSIGNMENT = Pattern.compile("(?i)" + WORD + SEPARATOR + VALUE);

    /** After a colon, these start a message about the key. Any other word is taken for its value. */
    private static final String PROSE = "(?:expected|must|should|cannot|could|is|has|was|does|not|no|there|it|this"
            + "|the|an?|unknown|invalid|missing) ";

    private static final Pattern LABELLED =
            Pattern.compile("(?i)" + WORD + " ?:[ \\t]++(?!" + PROSE + "|\\S{0,200}?" + WORD + ": )" + VALUE);
    private static final String CLOSING_PUNCTUATION = ",;.)}]'";

    /** The password may hold a slash, unless what comes before that reads as a port. */
    private static final String USER_AND_PASSWORD =
            "(?!\\*{5}@)[^\\s/\":\\[]*+:(?!\\d{1,5}[/?#,;])[^\\s\"@]{0,256}+[^\\s/\"]{0,64}";

    private static final Pattern USER_INFO = Pattern.compile("(?<=://)(?:" + USER_AND_PASSWORD + "|[^\\s/\"]+)(?=@)");
    private static final Pattern BEARER =
            Pattern.compile("(?<=\\b[Bb]earer )(?![a-z]++(?![\\w~+/=-]|\\.\\w))[\\w.~+/=-]{6,}+");
    private static final Pattern BASIC = Pattern.compile("(?<=\\b[Bb]asic )[A-Za-z0-9+/]{4,}+={0,2}");

    private Secrets() {}

    /** Free text: {@code key=value}, {@code key: value}, JSON, user info in URLs, and Bearer and Basic values. */
    public static String mask(String text) {
        // A label comes second, or it would swallow the key of an assignment after it and leave that value bare.
        // Each pattern runs only on text that has the literal which it needs.
        String masked =
                text.contains("=") || text.contains(":") || text.contains("\"") ? maskValues(ASSIGNMENT, text) : text;
        masked = masked.contains(":") ? maskValues(LABELLED, masked) : masked;
        masked = masked.contains("://") ? USER_INFO.matcher(masked).replaceAll(MASK) : masked;
        masked = masked.contains("earer ") ? BEARER.matcher(masked).replaceAll(MASK) : masked;
        return masked.contains("asic ")
                ? BASIC.matcher(masked).replaceAll(found -> isUserAndPassword(found) ? MASK : found.group())
                : masked;
    }

    /** The value of a setting. An empty one stays empty, which tells that the secret is missing. */
    public static String mask(String key, String value) {
        return !value.isEmpty() && KEY.matcher(key).find() ? MASK : mask(value);
    }

    public static Map<String, String> mask(Map<String, String> settings) {
        Map<String, String> masked = new TreeMap<>(settings);
        masked.replaceAll(Secrets::mask);
        return masked;
    }

    /** A copy, of the same shape. */
    public static JsonNode mask(JsonNode json) {
        return mask("", json);
    }

    /** @param key that of the value, or of the array that holds it */
    static JsonNode mask(String key, JsonNode json) {
        if (json.isObject()) {
            ObjectNode masked = JsonNodeFactory.instance.objectNode();
            json.properties()
                    .forEach(field -> masked.set(field.getKey(), mask(keyOf(key, field.getKey()), field.getValue())));
            return masked;
        }
        if (json.isArray()) {
            ArrayNode masked = JsonNodeFactory.instance.arrayNode();
            json.forEach(item -> masked.add(mask(key, item)));
            return masked;
        }
        if (json.isTextual() || (json.isNumber() && KEY.matcher(key).find())) {
            return TextNode.valueOf(mask(key, json.asText()));
        }
        return json;
    }

    /** The key by which a field of an object is judged. */
    static String keyOf(String parent, String field) {
        if (HOLDER.matcher(parent).find()) {
            return "credentials";
        }
        return parent.equals(BY_COLUMN) ? "" : field;
    }

    private static String maskValues(Pattern keyAndValue, String text) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        Matcher found = keyAndValue.matcher(text);
        while (found.find()) {
            int group = 1;
            while (found.start(group) < 0) {
                group++;
            }
            int start = found.start(group);
            int end = found.end(group);
            while (found.start("bare") >= 0 && end > start && CLOSING_PUNCTUATION.indexOf(text.charAt(end - 1)) >= 0) {
                end--;
            }
            if (end > start) {
                masked.append(text, copied, start).append(found.start("number") < 0 ? MASK : '"' + MASK + '"');
                copied = end;
            }
        }
        return masked.append(text, copied, text.length()).toString();
    }

    /** Tells a header's value from the word after "basic" in a sentence. */
    private static boolean isUserAndPassword(MatchResult found) {
        try {
            return new String(Base64.getDecoder().decode(found.group()), ISO_8859_1).matches("[ -9;-~]*+:(?s:.*)");
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }
}
