package io.winnow.table.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Builds schemas and configs from terse JSON: bare keys and single quotes. */
final class Configs {
    /** Ids run from 1, in this order. */
    static final String ORDERS_JSON = """
            {schemaName:'orders', primaryKeyColumns:['id','region'],
             dimensionFieldSpecs:[
               {name:'id',dataType:'LONG'}, {name:'region',dataType:'STRING'}, {name:'deleted',dataType:'BOOLEAN'},
               {name:'note',dataType:'STRING'}, {name:'tags',dataType:'STRING',singleValueField:false},
               {name:'extra',dataType:'JSON'}],
             metricFieldSpecs:[{name:'price',dataType:'BIG_DECIMAL',scale:2}, {name:'weight',dataType:'DOUBLE'}],
             dateTimeFieldSpecs:[{name:'ts',dataType:'LONG',format:'EPOCH'}]}
            """;

    private static final JsonMapper TERSE = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    static final Schema ORDERS = schema(ORDERS_JSON, null);

    private Configs() {}

    static JsonNode json(String terse) {
        try {
            return ConfigJson.read(TERSE.writeValueAsBytes(TERSE.readTree(terse)), ErrorCode.INVALID_REQUEST);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Schema schema(String terse, Schema previous) {
        return SchemaParser.parse(json(terse), previous).value();
    }

    /** The next version of {@link #ORDERS}, with one piece of its JSON replaced. */
    static Schema ordersWith(String from, String to) {
        assertThat(ORDERS_JSON).contains(from);
        return schema(ORDERS_JSON.replace(from, to), ORDERS);
    }

    static Parsed<TableConfig> table(String settings) {
        return table(settings, ORDERS);
    }

    static Parsed<TableConfig> table(String settings, Schema schema) {
        return TableConfigParser.parse(
                json("{tableName:'orders',tableType:'REALTIME'" + (settings.isEmpty() ? "" : ",") + settings + "}"),
                schema);
    }

    static String partitioned(String columns) {
        return "tableIndexConfig:{segmentPartitionConfig:{columnPartitionMap:{" + columns + "}}}";
    }

    static void assertRefused(ThrowingCallable call, ErrorCode code, String... messageParts) {
        assertThatExceptionOfType(WinnowException.class)
                .isThrownBy(call)
                .withMessageContainingAll(messageParts)
                .satisfies(
                        e -> assertThat(e.getMessage()).doesNotContain("java.", "Exception", "Feature", "`", "Source"))
                .satisfies(e -> assertThat(e.code()).isEqualTo(code));
    }
}
