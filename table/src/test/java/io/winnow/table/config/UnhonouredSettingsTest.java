package io.winnow.table.config;

import static io.winnow.table.config.Configs.assertRefused;
import static io.winnow.table.config.Configs.json;
import static io.winnow.table.config.Configs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.error.ErrorCode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnhonouredSettingsTest {
    @Test
    void pinotsDefaultsPassWithoutAWord() {
        Parsed<TableConfig> parsed = table("""
                segmentsConfig:{schemaName:'orders',timeColumnName:'ts',timeType:'MILLISECONDS',replication:'1',
                  replicasPerPartition:'1',retentionTimeUnit:null,retentionTimeValue:'',completionConfig:null,
                  crypterClassName:null,segmentPushType:'APPEND',minimizeDataMovement:false,
                  segmentAssignmentStrategy:'BalanceNumSegmentAssignmentStrategy'},
                tenants:{broker:'DefaultTenant',server:'DefaultTenant',tagOverrideConfig:{}},
                tableIndexConfig:{loadMode:'MMAP',invertedIndexColumns:[],sortedColumn:[],bloomFilterConfigs:null,
                  rangeIndexVersion:2,noDictionarySizeRatioThreshold:0.85,aggregateMetrics:false,nullHandlingEnabled:true,
                  enableDefaultStarTree:false,segmentPartitionConfig:null,streamConfigs:{},columnMajorSegmentBuilderEnabled:true},
                metadata:{customConfigs:{owner:'sales'}}, quota:{storage:null,maxQueriesPerSecond:null},
                routing:{instanceSelectorType:'strictReplicaGroup',segmentPrunerTypes:null}, query:{timeoutMs:null},
                task:null, fieldConfigList:[], tierConfigs:null, isDimTable:false,
                dedupConfig:{dedupEnabled:false,hashFunction:'NONE'},
                upsertConfig:{mode:'FULL',hashFunction:'NONE',defaultPartialUpsertStrategy:'OVERWRITE',
                  partialUpsertStrategies:{},metadataTTL:0.0,deletedKeysTTL:0,snapshot:'DEFAULT',preload:'DEFAULT',
                  enablePreload:false,dropOutOfOrderRecord:false,consistencyMode:'NONE',upsertViewRefreshIntervalMs:3000,
                  newSegmentTrackingTimeMs:10000,comparisonColumns:null},
                ingestionConfig:{continueOnError:false,rowTimeValueCheck:false,segmentTimeValueCheck:true,
                  filterConfig:{filterFunction:null},transformConfigs:[],streamIngestionConfig:{streamConfigMaps:[]},
                  batchIngestionConfig:{segmentIngestionType:'APPEND',consistentDataPush:false}}
                """);

        assertThat(parsed.warnings()).isEmpty();
        assertThat(parsed.unrecognizedProperties()).isEmpty();
        assertThat(parsed.value().upsert())
                .isEqualTo(table("upsertConfig:{}").value().upsert());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            tenants                               ; {server:'fast'}
            routing                               ; {segmentPrunerTypes:['partition']}
            quota                                 ; {storage:'1G'}
            fieldConfigList                       ; [{name:'note',indexType:'TEXT'}]
            segmentsConfig.retentionTimeUnit      ; 'DAYS'
            tableIndexConfig.invertedIndexColumns ; ['note']
            tableIndexConfig.bloomFilterConfigs   ; {id:{fpp:0.01}}
            upsertConfig.hashFunction             ; 'MD5'
            upsertConfig.preload                  ; 'DISABLE'
            upsertConfig.partialUpsertStrategies  ; {price:'INCREMENT'}
            """)
    void keepsAndWarnsOfWhatChangesNoResult(String path, String value) {
        Parsed<TableConfig> parsed = table(nest(path, value));

        assertThat(parsed.warnings()).singleElement().asString().startsWith(path + " is kept but has no effect: ");
        assertThat(parsed.unrecognizedProperties()).isEmpty();
        assertThat(parsed.value().source().at("/" + path.replace('.', '/'))).isEqualTo(json(value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            upsertConfig.metadataTTL                                  ; '86400'
            dedupConfig                                               ; {dedupEnabled:true}
            dedupConfig                                               ; {hashFunction:'NONE'}
            segmentsConfig.segmentPushType                            ; 'refresh'
            segmentsConfig.crypterClassName                           ; 'aes'
            tableIndexConfig.aggregateMetrics                         ; true
            tableIndexConfig.streamConfigs.streamType                 ; 'kinesis'
            ingestionConfig.aggregationConfigs                        ; [{columnName:'price'}]
            ingestionConfig.complexTypeConfig                         ; {delimiter:'.'}
            ingestionConfig.continueOnError                           ; true
            ingestionConfig.rowTimeValueCheck                         ; true
            ingestionConfig.streamIngestionConfig.streamConfigMaps    ; [{streamType:'kafka'},{streamType:'kafka'}]
            ingestionConfig.batchIngestionConfig.segmentIngestionType ; 'REFRESH'
            """)
    void refusesWhatWouldChangeResults(String path, String value) {
        assertRefused(() -> table(nest(path, value)), ErrorCode.UNSUPPORTED_SETTING, path + " is ");
    }

    @Test
    void listsUnknownKeysByPointer() {
        assertThat(table("owner:{team:'x'},upsertConfig:{deletedKeysTtl:5},task:{schedule:'daily'}")
                        .unrecognizedProperties())
                .isEqualTo(Map.of(
                        "/owner",
                        json("{team:'x'}"),
                        "/upsertConfig/deletedKeysTtl",
                        json("5"),
                        "/task/schedule",
                        json("'daily'")));
    }

    private static String nest(String path, String value) {
        return path.replace(".", ":{") + ":" + value + "}".repeat(path.split("\\.").length - 1);
    }
}
