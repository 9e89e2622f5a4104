package io.winnow.table.config;

import static io.winnow.table.config.Configs.ORDERS;
import static io.winnow.table.config.Configs.assertRefused;
import static io.winnow.table.config.Configs.json;
import static io.winnow.table.config.Configs.ordersWith;
import static io.winnow.table.config.Configs.partitioned;
import static io.winnow.table.config.Configs.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TableType;
import io.winnow.table.error.ErrorCode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableConfigParserTest {
    private static final int ID = 1;
    private static final int REGION = 2;
    private static final int DELETED = 3;
    private static final int PRICE = 7;
    private static final int TS = 9;
    private static final Schema TWO_TIMES =
            ordersWith("format:'EPOCH'}", "format:'EPOCH'},{name:'day',dataType:'STRING',format:'SIMPLE_DATE_FORMAT'}");

    @Test
    void onlyTheNameAndTypeAreRequired() {
        TableConfig expected = new TableConfig(
                new TableName("orders", TableType.REALTIME),
                TS,
                null,
                1,
                new Partitioning(List.of(), "Murmur", Map.of(), 1),
                null,
                false,
                null,
                null,
                Ingestion.NONE,
                Map.of(),
                json("{tableName:'orders_REALTIME',tableType:'REALTIME'}"));

        assertThat(table("")).isEqualTo(new Parsed<>(expected, Map.of(), List.of()));
    }

    @Test
    void readsAConfigInTheFormOfPinotsGuide() {
        String text = """
                {
                  "tableName": "orders_REALTIME",
                  "tableType": "REALTIME",
                  "upsertConfig": {
                    "mode": "FULL", // or PARTIAL
                    "enableSnapshot": true
                  },
                  "task": {"taskTypeConfigsMap": {"UpsertCompactMergeTask": {"schedule": "0 */6 * ? * *", "bufferTimePeriod": "2d"}}}
                }
                """;
        Parsed<TableConfig> parsed =
                TableConfigParser.parse(ConfigJson.read(text.getBytes(UTF_8), ErrorCode.INVALID_TABLE_CONFIG), ORDERS);

        assertThat(parsed.value().upsert()).isEqualTo(new UpsertRules(List.of(ID, REGION), List.of(TS), null, null));
        assertThat(parsed.value().partitioning())
                .isEqualTo(new Partitioning(List.of(ID, REGION), "Murmur", Map.of(), 1));
        assertThat(parsed.value().tasks())
                .isEqualTo(Map.of(
                        "UpsertCompactMergeTask", Map.of("schedule", "0 */6 * ? * *", "bufferTimePeriod", "2d")));
        assertThat(parsed.warnings()).isEmpty();
        assertThat(parsed.unrecognizedProperties()).isEmpty();
    }

    @Test
    void readsEverySettingThatIsHonoured() {
        TableConfig config = table("""
                segmentsConfig:{replication:'2',retentionTimeUnit:'days',retentionTimeValue:'3',deletedSegmentsRetentionPeriod:'1h'},
                upsertConfig:{comparisonColumn:'price',deleteRecordColumn:'deleted',deletedKeysTTL:86400.0},
                task:{taskTypeConfigsMap:{A:{n:5,on:true,none:null,empty:''},B:{},C:null}},
                """
                        + partitioned("region:{functionName:'murmur3',numPartitions:'4',functionConfig:{seed:9001}}"))
                .value();

        assertThat(config.replication()).isEqualTo(2);
        assertThat(config.retentionMs()).isEqualTo(259_200_000);
        assertThat(config.deletedSegmentsRetentionMs()).isEqualTo(3_600_000);
        assertThat(config.upsert())
                .isEqualTo(new UpsertRules(List.of(ID, REGION), List.of(PRICE), DELETED, new BigDecimal("86400")));
        assertThat(config.partitioning())
                .isEqualTo(new Partitioning(List.of(REGION), "Murmur3", Map.of("seed", "9001"), 4));
        assertThat(config.tasks()).isEqualTo(Map.of("A", Map.of("n", "5", "on", "true", "empty", ""), "B", Map.of()));
    }

    @ParameterizedTest
    @CsvSource({"REALTIME, 3, replication", "offline, 2, replicasPerPartition"})
    void theTableTypePicksTheReplicationSetting(String type, int replication, String ignored) {
        Parsed<TableConfig> parsed = TableConfigParser.parse(
                json("{tableName:'orders',tableType:'" + type
                        + "',upsertConfig:{},segmentsConfig:{replication:2,replicasPerPartition:3}}"),
                ORDERS);

        assertThat(parsed.value().replication()).isEqualTo(replication);
        assertThat(parsed.value().upsert()).isNotNull();
        assertThat(parsed.warnings()).singleElement().asString().startsWith("segmentsConfig." + ignored + " ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            mode:'FULL'                            ; false
            enableSnapshot:'false'                 ; true
            snapshot:'disable',enableSnapshot:true ; true
            snapshot:'ENABLE',enableSnapshot:false ; false
            """)
    void notesDeclinedSnapshots(String settings, boolean declined) {
        Parsed<TableConfig> parsed = table("upsertConfig:{" + settings + "}");

        assertThat(parsed.value().snapshotsDeclined()).isEqualTo(declined);
        assertThat(parsed.warnings()).hasSize(declined ? 1 : 0);
    }

    @Test
    void modeNoneMakesATableWithoutKeys() {
        Parsed<TableConfig> parsed = table("upsertConfig:{mode:'none',deleteRecordColumn:'deleted'}");

        assertThat(parsed.value().upsert()).isNull();
        assertThat(parsed.warnings())
                .containsExactly("upsertConfig.deleteRecordColumn is kept but has no effect: mode is NONE.");
    }

    @Test
    void namingEveryKeyColumnPartitionsByTheWholeKey() {
        String columns = partitioned(
                "region:{functionName:'Murmur2',numPartitions:4},id:{functionName:'Murmur',numPartitions:4}");

        assertThat(table("upsertConfig:{}," + columns).value().partitioning())
                .isEqualTo(new Partitioning(List.of(ID, REGION), "Murmur", Map.of(), 4));
        assertRefused(() -> table(columns), ErrorCode.UNSUPPORTED_SETTING, "name one column");
    }

    @Test
    void severalDateTimeFieldsGiveNoDefaultTimeColumn() {
        assertThat(table("", TWO_TIMES).value().timeFieldId()).isNull();
        assertThat(table("", TWO_TIMES).warnings()).singleElement().asString().contains("name one of ts, day");
        assertRefused(
                () -> table("upsertConfig:{}", TWO_TIMES),
                ErrorCode.INVALID_TABLE_CONFIG,
                "no time column to compare by");
        assertRefused(
                () -> table("segmentsConfig:{retentionTimeUnit:'DAYS',retentionTimeValue:1}", TWO_TIMES),
                ErrorCode.INVALID_TABLE_CONFIG,
                "retention needs a time column");
    }

    @Test
    void warnsThatTimesInTextAreComparedAsText() {
        assertThat(table("upsertConfig:{},segmentsConfig:{timeColumnName:'day'}", TWO_TIMES)
                        .warnings())
                .singleElement()
                .asString()
                .contains("compares day as STRING values");
    }

    @Test
    void reparsingKeepsADefaultTimeColumnAndFollowsFreshIds() {
        TableConfig stored = table("upsertConfig:{}").value();

        assertThat(TableConfigParser.reparse(stored, ORDERS).value()).isEqualTo(stored);
        assertThat(TableConfigParser.reparse(stored, TWO_TIMES).value().upsert())
                .isEqualTo(stored.upsert());
        assertThat(TableConfigParser.reparse(stored, ordersWith("'ts',dataType:'LONG'", "'ts',dataType:'INT'"))
                        .value()
                        .timeFieldId())
                .isEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            tableType:'OFFLINE'                                ; tableName is missing
            tableName:'a'                                      ; tableType is missing
            tableName:'a',tableType:'HYBRID'                   ; one of OFFLINE, REALTIME
            tableName:'a_REALTIME',tableType:'OFFLINE'         ; contradicts tableType
            tableName:'a__OFFLINE',tableType:'OFFLINE'         ; no _ at its end
            tableName:'_OFFLINE',tableType:'OFFLINE'           ; starting with a letter
            tableName:'a_REALTIME_OFFLINE',tableType:'OFFLINE' ; type suffix
            """)
    void refusesABadName(String settings, String advice) {
        assertRefused(() -> TableConfigParser.name(json("{" + settings + "}")), ErrorCode.INVALID_TABLE_CONFIG, advice);
    }

    @Test
    void refusesASchemaThatDoesNotSuit() {
        assertRefused(
                () -> table("", ordersWith("'orders'", "'sales'")), ErrorCode.INVALID_TABLE_CONFIG, "write sales");
        assertRefused(
                () -> table("upsertConfig:{}", ordersWith("['id','region']", "[]")),
                ErrorCode.INVALID_TABLE_CONFIG,
                "add primaryKeyColumns");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            segmentsConfig ; schemaName:'other'                             ; schemaName          ; write orders
            segmentsConfig ; timeColumnName:'id'                            ; timeColumnName      ; dateTimeFieldSpecs
            segmentsConfig ; timeColumnName:'when'                          ; timeColumnName      ; no column when
            segmentsConfig ; replication:0                                  ; replication         ; from 1 to 16
            segmentsConfig ; replication:'many'                             ; replication         ; from 1 to 16
            segmentsConfig ; retentionTimeValue:5                           ; retentionTimeUnit   ; such as DAYS
            segmentsConfig ; retentionTimeUnit:'WEEKS',retentionTimeValue:5 ; retentionTimeUnit   ; the unit DAYS
            segmentsConfig ; retentionTimeUnit:'DAYS',retentionTimeValue:0  ; retentionTimeValue  ; from 1 millisecond
            segmentsConfig ; retentionTimeUnit:'DAYS',retentionTimeValue:9e18 ; retentionTimeValue ; to 365000 days
            segmentsConfig ; deletedSegmentsRetentionPeriod:'1w'            ; deletedSegmentsRetentionPeriod ; such as 2d
            segmentsConfig ; deletedSegmentsRetentionPeriod:'-1d'           ; deletedSegmentsRetentionPeriod ; from 0s
            upsertConfig   ; mode:'ALL'                                     ; mode                ; one of FULL
            upsertConfig   ; comparisonColumns:'ts'                         ; comparisonColumns   ; a list
            upsertConfig   ; comparisonColumns:['tags']                     ; comparisonColumns   ; single-valued
            upsertConfig   ; comparisonColumns:['extra']                    ; comparisonColumns   ; no order
            upsertConfig   ; comparisonColumns:['ts'],comparisonColumn:'id' ; comparisonColumn    ; contradicts
            upsertConfig   ; deleteRecordColumn:'extra'                     ; deleteRecordColumn  ; BOOLEAN, STRING or numeric
            upsertConfig   ; deletedKeysTTL:5                               ; deletedKeysTTL      ; deleteRecordColumn
            upsertConfig   ; deleteRecordColumn:'deleted',deletedKeysTTL:-1 ; deletedKeysTTL      ; a positive number
            upsertConfig   ; deleteRecordColumn:'deleted',deletedKeysTTL:5,comparisonColumn:'note' ; deletedKeysTTL ; numeric or TIMESTAMP
            task           ; taskTypeConfigsMap:{A:{x:[1]}}                 ; taskTypeConfigsMap.A.x ; written as one text
            task           ; taskTypeConfigsMap:{A:'on'}                    ; taskTypeConfigsMap.A ; an object
            """)
    void refusesABadSetting(String section, String settings, String key, String advice) {
        assertRefused(
                () -> table(section + ":{" + settings + "}"),
                ErrorCode.INVALID_TABLE_CONFIG,
                section + "." + key + " is ",
                advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            note:{functionName:'Murmur',numPartitions:2}  ; INVALID_TABLE_CONFIG ; primary key (id, region)
            id:{functionName:'Murmur',numPartitions:1025} ; INVALID_TABLE_CONFIG ; from 1 to 1024
            id:{functionName:'Murmur'}                    ; INVALID_TABLE_CONFIG ; numPartitions is missing
            id:{functionName:'Sha1',numPartitions:2}      ; INVALID_TABLE_CONFIG ; expected Murmur, Murmur3
            id:{functionName:'BoundedColumnValue'}        ; UNSUPPORTED_SETTING  ; write Murmur, Murmur3
            id:{functionName:'Murmur3',numPartitions:2,functionConfig:{variant:'x64_32'}}   ; UNSUPPORTED_SETTING ; x86_32
            id:{functionName:'Murmur',numPartitions:2,functionConfig:{useRawBytes:'true'}}  ; UNSUPPORTED_SETTING ; useRawBytes
            id:{functionName:'Murmur',numPartitions:2},region:{functionName:'Murmur',numPartitions:3} ; UNSUPPORTED_SETTING ; the same numPartitions
            """)
    void refusesBadPartitioning(String columns, ErrorCode code, String advice) {
        assertRefused(
                () -> table("upsertConfig:{}," + partitioned(columns)),
                code,
                "tableIndexConfig.segmentPartitionConfig.columnPartitionMap",
                advice);
    }

    @Test
    void moduloNeedsAColumnThatCanHoldWholeNumbers() {
        assertRefused(
                () -> table(partitioned("weight:{functionName:'Modulo',numPartitions:2}")),
                ErrorCode.INVALID_TABLE_CONFIG,
                "weight is DOUBLE");
    }
}
