package io.winnow.query.sql;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.query.Conditions;
import io.winnow.query.Engine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One SELECT that has been admitted.
 *
 * @param sql without Pinot's options
 * @param tree as DuckDB's {@code json_serialize_sql} gives it
 */
record Select(String sql, JsonNode tree, Map<String, String> options) {
    private static final Pattern LEADING_SET = Pattern.compile(
            "(?i)(?:\\s++|--[^\\n]*+|/\\*(?s:.*?)\\*/){0,100}+SET\\s++(\\w++\\s*+=\\s*+(?:'[^';]*+'|[\\w.-]++))\\s*+;");
    private static final Pattern TRAILING_OPTION = Pattern.compile("(?i)\\bOPTION\\s*+\\(([^()]*+)\\)[\\s;]*+$");

    static Select parse(String text, Engine engine) throws IOException {
        if (text.indexOf('\0') >= 0) {
            throw new SqlException(SqlError.PARSING, "The query holds a NUL character. Write it as chr(0).");
        }
        Map<String, String> options = new LinkedHashMap<>();
        Matcher set = LEADING_SET.matcher(text);
        while (set.lookingAt()) {
            options.putAll(QueryOptions.split(set.group(1), ';'));
            set.region(set.end(), text.length());
        }
        String sql = text.substring(set.regionStart());
        JsonNode parsed = syntaxOf(sql, engine);
        // What parses as it stands has the word only in a comment, or as a name.
        Matcher option = TRAILING_OPTION.matcher(sql);
        if (parsed.path("error").asBoolean() && option.find()) {
            options.putAll(QueryOptions.split(option.group(1), ','));
            sql = sql.substring(0, option.start());
            parsed = syntaxOf(sql, engine);
        }
        if (parsed.path("error_type").asText().equals("parser")) {
            throw new SqlException(
                    SqlError.PARSING, parsed.path("error_message").asText());
        }
        if (parsed.path("statements").size() != 1) {
            throw new SqlException(
                    SqlError.NOT_ALLOWED,
                    "Send one SELECT, and no other statement. A PIVOT must list its values with IN.");
        }
        JsonNode tree = parsed.at("/statements/0");
        SelectRules.check(tree);
        return new Select(sql, tree, options);
    }

    private static JsonNode syntaxOf(String sql, Engine engine) throws IOException {
        try {
            return Conditions.syntaxOf(sql, engine);
        } catch (StreamConstraintsException e) {
            throw new SqlException(SqlError.PARSING, "The query is nested too deeply. Write a long OR as one IN.");
        }
    }

    /** Every object of the tree, parents first. */
    static Stream<JsonNode> objectsIn(JsonNode tree) {
        List<JsonNode> found = new ArrayList<>(List.of(tree));
        for (int index = 0; index < found.size(); index++) {
            found.get(index).forEach(found::add);
        }
        return found.stream().filter(JsonNode::isObject);
    }

    static boolean is(JsonNode node, String type) {
        return node.path("type").asText().equals(type);
    }

    Messages.Parsed describe() {
        return new Messages.Parsed(
                objectsIn(tree)
                        .filter(node -> is(node, "BASE_TABLE"))
                        .map(node -> node.path("table_name").asText())
                        .collect(Collectors.toCollection(TreeSet::new)),
                objectsIn(tree)
                        .flatMap(node -> node.at("/cte_map/map").valueStream())
                        .map(entry -> entry.path("key").asText().toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet()),
                options);
    }
}
