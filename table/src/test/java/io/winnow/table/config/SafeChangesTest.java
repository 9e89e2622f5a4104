package io.winnow.table.config;

import static io.winnow.table.config.Configs.ORDERS;
import static io.winnow.table.config.Configs.ORDERS_JSON;
import static io.winnow.table.config.Configs.assertRefused;
import static io.winnow.table.config.Configs.ordersWith;
import static io.winnow.table.config.Configs.partitioned;
import static io.winnow.table.config.Configs.schema;
import static io.winnow.table.config.Configs.table;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.winnow.table.error.ErrorCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SafeChangesTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            dataType:'DOUBLE'      ; dataType:'LONG'                    ; [weight] cannot change from DOUBLE to LONG
            dataType:'DOUBLE'      ; dataType:'FLOAT'                   ; [weight] cannot change from DOUBLE to FLOAT
            scale:2                ; scale:3                            ; to BIG_DECIMAL with scale 3
            singleValueField:false ; singleValueField:true              ; from multi-value STRING to STRING
            format:'EPOCH'         ; format:'EPOCH|SECONDS'             ; [ts].format cannot change from EPOCH to EPOCH|SECONDS
            ['id','region']        ; ['region','id']                    ; primaryKeyColumns cannot change
            name:'region'          ; name:'region',maxLength:2          ; [region].maxLength of a key column
            name:'region'          ; name:'region',defaultNullValue:'x' ; [region].defaultNullValue of a key column
            """)
    void refusesAnUnsafeSchemaChange(String from, String to, String problem) {
        Schema after = ordersWith(from, to);

        assertRefused(() -> SafeChanges.checkSchema(ORDERS, after), ErrorCode.UNSAFE_CHANGE, problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            metricFieldSpecs:[ ; metricFieldSpecs:[{name:'tax',dataType:'INT',defaultNullValue:0},
            format:'EPOCH'     ; format:'1:MILLISECONDS:EPOCH',granularity:'DAYS'
            name:'note'        ; name:'note',maxLength:9,defaultNullValue:'x',notNull:true
            """)
    void allowsASafeSchemaChange(String from, String to) {
        Schema after = ordersWith(from, to);

        assertThatNoException().isThrownBy(() -> SafeChanges.checkSchema(ORDERS, after));
    }

    @Test
    void aKeyColumnMayLoseItsDefaultButNotItsMaxLength() {
        assertThatNoException()
                .isThrownBy(() -> SafeChanges.checkSchema(
                        ordersWith("name:'region'", "name:'region',defaultNullValue:'x'"), ORDERS));
        assertRefused(
                () -> SafeChanges.checkSchema(ordersWith("name:'region'", "name:'region',maxLength:2"), ORDERS),
                ErrorCode.UNSAFE_CHANGE,
                "Set it to 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            mode:'NONE'                  ; mode:'FULL'               ; mode cannot change from NONE to FULL
            mode:'FULL'                  ; mode:'NONE'               ; mode cannot change from FULL to NONE
            mode:'FULL'                  ; comparisonColumn:'price'  ; comparisonColumns cannot change from ts to price
            deleteRecordColumn:'deleted' ; deleteRecordColumn:'note' ; deleteRecordColumn cannot change from deleted to note
            deleteRecordColumn:'deleted' ; mode:'FULL'               ; deleteRecordColumn cannot change from deleted to none
            """)
    void refusesAnUnsafeUpsertChange(String before, String after, String problem) {
        assertRefused(
                () -> check("upsertConfig:{" + before + "}", "upsertConfig:{" + after + "}"),
                ErrorCode.UNSAFE_CHANGE,
                problem);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "id:{functionName:'Murmur3',numPartitions:8}",
                "id:{functionName:'Modulo',numPartitions:4}",
                "region:{functionName:'Murmur3',numPartitions:4}",
                "id:{functionName:'Murmur3',numPartitions:4,functionConfig:{seed:1}}"
            })
    void refusesOtherPartitioning(String other) {
        String stored = partitioned("id:{functionName:'Murmur3',numPartitions:4}");

        assertRefused(
                () -> check(stored, partitioned(other)), ErrorCode.UNSAFE_CHANGE, "from 4 partitions by Murmur3 of id");
        assertRefused(
                () -> check(partitioned(other), stored), ErrorCode.UNSAFE_CHANGE, "to 4 partitions by Murmur3 of id");
    }

    @Test
    void allowsPartitioningThatRoutesAlike() {
        assertThatNoException().isThrownBy(() -> {
            check("", partitioned("id:{functionName:'Modulo',numPartitions:1}"));
            check(
                    partitioned("id:{functionName:'Murmur3',numPartitions:4}"),
                    partitioned(
                            "id:{functionName:'MURMUR3',numPartitions:'4',functionConfig:{seed:'0',variant:'x86_32'}}"));
        });
    }

    @Test
    void allowsTheSettingsThatStoredRowsDoNotDependOn() {
        assertThatNoException().isThrownBy(() -> check("upsertConfig:{}", """
                upsertConfig:{comparisonColumns:['ts'],deleteRecordColumn:'deleted',deletedKeysTTL:3},
                segmentsConfig:{timeColumnName:'ts',replication:2,retentionTimeUnit:'DAYS',retentionTimeValue:1},
                task:{taskTypeConfigsMap:{A:{}}}
                """));
    }

    @Test
    void refusesAnotherTimeColumn() {
        Schema schema = ordersWith("format:'EPOCH'}", "format:'EPOCH'},{name:'at',dataType:'TIMESTAMP'}");
        TableConfig byAt = table("segmentsConfig:{timeColumnName:'at'}", schema).value();

        assertRefused(
                () -> SafeChanges.checkTable(table("").value(), byAt, schema),
                ErrorCode.UNSAFE_CHANGE,
                "timeColumnName cannot change from ts to at");
        assertRefused(
                () -> SafeChanges.checkTable(table("", schema).value(), byAt, schema),
                ErrorCode.UNSAFE_CHANGE,
                "from none to at");
    }

    @Test
    void theFirstDateTimeColumnMayBeAdded() {
        Schema before = schema(ORDERS_JSON.replace("{name:'ts',dataType:'LONG',format:'EPOCH'}", ""), null);
        Schema after = schema(ORDERS_JSON, before);
        TableConfig stored = table("", before).value();

        assertThatNoException()
                .isThrownBy(() -> SafeChanges.checkTable(
                        stored, TableConfigParser.reparse(stored, after).value(), after));
    }

    private static void check(String before, String after) {
        SafeChanges.checkTable(table(before).value(), table(after).value(), ORDERS);
    }
}
