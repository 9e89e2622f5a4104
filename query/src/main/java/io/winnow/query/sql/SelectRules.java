package io.winnow.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a SELECT may hold. DuckDB's own lock-down lets a COPY overwrite a file that may be read, and its parser takes a
 * COPY or an INSERT inside a WITH for a SELECT. So every kind of node that is not listed here is refused.
 */
final class SelectRules {
    private static final Pattern ALLOWED = Pattern.compile("(SELECT|SET_OPERATION|RECURSIVE_CTE|CTE)_NODE"
            + "|BASE_TABLE|SUBQUERY|JOIN|EMPTY|EXPRESSION_LIST|PIVOT"
            + "|\\w+_MODIFIER|ORDER_DEFAULT|ASCENDING|DESCENDING|\\w+_TYPE_INFO");

    /** These bind SQL of their own, show the engine's catalog or settings, or only have effects. */
    static final Set<String> REFUSED_FUNCTIONS = Set.of(
            "json_serialize_plan",
            "pg_get_viewdef",
            "pg_get_constraintdef",
            "format_type",
            "get_block_size",
            "current_setting",
            "current_query",
            "getvariable",
            "write_log",
            "sleep_ms",
            "pg_sleep",
            "nextval",
            "setval");

    private SelectRules() {}

    static void check(JsonNode tree) {
        Select.objectsIn(tree).forEach(node -> {
            if (node.has("class")) {
                checkExpression(node);
            } else if (node.path("type").isTextual()) {
                checkStructure(node);
            }
        });
    }

    private static void checkExpression(JsonNode node) {
        String function = node.path("function_name").asText().toLowerCase(Locale.ROOT);
        if (REFUSED_FUNCTIONS.contains(function)) {
            throw refusal("the function " + function);
        }
        if (node.path("class").asText().equals("PARAMETER")) {
            throw refusal("a parameter");
        }
    }

    private static void checkStructure(JsonNode node) {
        String type = node.path("type").asText();
        if (type.equals("TABLE_FUNCTION")) {
            throw refusal(
                    "the table function " + node.at("/function/function_name").asText());
        }
        if (!ALLOWED.matcher(type).matches()) {
            throw refusal(type.equals("SHOW_REF") ? "SHOW, DESCRIBE or SUMMARIZE" : type.replace("_QUERY_NODE", ""));
        }
        if (type.equals("BASE_TABLE") && node.at("/qualified_name/path").size() != 1) {
            throw refusal("a schema or catalog before a table's name");
        }
        if (node.hasNonNull("at_clause")) {
            throw refusal("AT");
        }
    }

    private static SqlException refusal(String what) {
        return new SqlException(
                SqlError.NOT_ALLOWED, "A query may only select from Winnow's tables, and may not use " + what + ".");
    }
}
