package io.winnow.table.config;

import static io.winnow.table.config.Configs.ORDERS;
import static io.winnow.table.config.Configs.assertRefused;
import static io.winnow.table.config.Configs.ordersWith;
import static io.winnow.table.config.Configs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.winnow.table.error.ErrorCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResolutionParserTest {
    @Test
    void theDefaultStrategySparesKeyComparisonAndDeleteColumns() {
        Parsed<TableConfig> parsed = upsert("""
                mode:'partial',deleteRecordColumn:'deleted',defaultPartialUpsertStrategy:'IGNORE',
                partialUpsertStrategies:{price:'increment',tags:'UNION',deleted:'OVERWRITE'}""");

        assertThat(parsed.warnings()).isEmpty();
        assertThat(parsed.unrecognizedProperties()).isEmpty();
        assertThat(ORDERS.fields())
                .map(field -> String.valueOf(parsed.value().upsert().strategyOf(field.id())))
                .containsExactly(
                        "null", "null", "OVERWRITE", "IGNORE", "UNION", "IGNORE", "INCREMENT", "IGNORE", "null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            mode:'PARTIAL'                                          ; true
            dropOutOfOrderRecord:'true'                             ; true
            outOfOrderRecordColumn:'deleted'                        ; true
            comparisonColumns:['ts','price']                        ; true
            dropOutOfOrderRecord:false,outOfOrderRecordColumn:null  ; false
            mode:'FULL',partialUpsertStrategies:{price:'INCREMENT'} ; false
            """)
    void onlySomeSettingsMakeAnAppendRead(String settings, boolean reads) {
        assertThat(upsert(settings).value().upsert().readsBeforeWriting()).isEqualTo(reads);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            partialUpsertStrategies:{note:'INCREMENT'}                          ; INCREMENT needs a single-valued numeric
            partialUpsertStrategies:{ts:'INCREMENT'},comparisonColumn:'price'   ; not a date-time field, which ts is not
            partialUpsertStrategies:{tags:'MAX'}                                ; MAX needs a single-valued column
            partialUpsertStrategies:{extra:'MIN'}                               ; whose values have an order
            partialUpsertStrategies:{note:'UNION'}                              ; singleValueField false
            partialUpsertStrategies:{note:'SUM'}                                ; expected one of OVERWRITE, FORCE_OVERWRITE
            partialUpsertStrategies:{Note:'IGNORE'}                             ; write note
            partialUpsertStrategies:{cost:'MAX'}                                ; the schema has no column cost
            partialUpsertStrategies:{id:'MAX'}                                  ; id is a key column
            partialUpsertStrategies:{ts:'MAX'}                                  ; ts is a comparison column
            partialUpsertStrategies:{note:'MAX'},deleteRecordColumn:'note'      ; note is the deleteRecordColumn
            partialUpsertStrategies:{deleted:'MAX'},outOfOrderRecordColumn:'deleted' ; deleted is the outOfOrderRecordColumn
            defaultPartialUpsertStrategy:'INCREMENT'                            ; which deleted is not
            outOfOrderRecordColumn:'deleted',dropOutOfOrderRecord:true          ; leaves no row to mark
            outOfOrderRecordColumn:'deleted',deleteRecordColumn:'deleted'       ; name a column of its own
            outOfOrderRecordColumn:'note'                                       ; name a BOOLEAN column
            comparisonColumns:['ts','ts']                                       ; it names ts twice
            comparisonColumns:['ts','id']                                       ; id is never null
            comparisonColumns:['ts','extra']                                    ; JSON values have no order
            comparisonColumns:['ts','price'],comparisonColumn:'ts'              ; it contradicts comparisonColumns
            comparisonColumns:['ts','price'],deleteRecordColumn:'deleted',deletedKeysTTL:5 ; there are several
            """)
    void refusesWhatCannotBeRight(String settings, String problem) {
        assertRefused(() -> upsert("mode:'PARTIAL'," + settings), ErrorCode.INVALID_TABLE_CONFIG, problem);
    }

    @ParameterizedTest
    @ValueSource(strings = {"notNull:true", "defaultNullValue:0"})
    void oneOfSeveralComparisonColumnsMustBeAbleToBeNull(String rule) {
        Schema schema = ordersWith("name:'weight'", "name:'weight'," + rule);

        assertRefused(
                () -> table("upsertConfig:{comparisonColumns:['ts','weight']}", schema),
                ErrorCode.INVALID_TABLE_CONFIG,
                "weight is never null");
    }

    @Test
    void aCustomMergerIsRefusedWhereItWouldRun() {
        assertRefused(
                () -> upsert("mode:'PARTIAL',partialUpsertMergerClass:'a.B'"),
                ErrorCode.UNSUPPORTED_SETTING,
                "partialUpsertMergerClass");
    }

    @ParameterizedTest
    @CsvSource({"MIN,0,1", "IGNORE,0,1", "INCREMENT,1,1", "INCREMENT,0,0", "OVERWRITE,1,0", "FORCE_OVERWRITE,1,0"})
    void warnsOfADefaultThatLaterRowsWouldMergeWith(String strategy, int stored, int warnings) {
        Schema schema = ordersWith("name:'weight'", "name:'weight',defaultNullValue:" + stored);

        assertThat(table("upsertConfig:{mode:'PARTIAL',partialUpsertStrategies:{weight:'" + strategy + "'}}", schema)
                        .warnings())
                .hasSize(warnings);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            mode:'FULL'               ; mode:'PARTIAL'
            mode:'PARTIAL'            ; mode:'PARTIAL',partialUpsertStrategies:{price:'MAX'}
            dropOutOfOrderRecord:true ; outOfOrderRecordColumn:'deleted'
            """)
    void allowsChangesThatOnlyAffectLaterRows(String before, String after) {
        assertThatNoException().isThrownBy(() -> change(before, after));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            mode:'PARTIAL'                   ; mode:'FULL'                      ; from PARTIAL to FULL
            mode:'PARTIAL'                   ; mode:'NONE'                      ; from PARTIAL to NONE
            comparisonColumns:['ts']         ; comparisonColumns:['ts','price'] ; from ts to ts, price
            comparisonColumns:['ts','price'] ; comparisonColumns:['price','ts'] ; from ts, price to price, ts
            """)
    void refusesOtherChanges(String before, String after, String problem) {
        assertRefused(() -> change(before, after), ErrorCode.UNSAFE_CHANGE, problem);
    }

    private static void change(String before, String after) {
        SafeChanges.checkTable(upsert(before).value(), upsert(after).value(), ORDERS);
    }

    private static Parsed<TableConfig> upsert(String settings) {
        return table("upsertConfig:{" + settings + "}");
    }
}
