package io.winnow.table.config;

import static io.winnow.spi.data.ColumnChange.Kind.ADDED;
import static io.winnow.spi.data.ColumnChange.Kind.DROPPED;
import static io.winnow.spi.data.ColumnChange.Kind.WIDENED;
import static io.winnow.table.config.Configs.assertRefused;
import static io.winnow.table.config.Configs.schema;
import static io.winnow.table.config.Configs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.ColumnChange;
import io.winnow.spi.data.Marks;
import io.winnow.table.error.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dropping and widening columns. */
class ColumnEvolutionTest {
    private static final String JSON = """
            {schemaName:'orders', primaryKeyColumns:['id'],
             dimensionFieldSpecs:[{name:'id',dataType:'INT'}, {name:'n',dataType:'INT'}, {name:'f',dataType:'FLOAT'}],
             dateTimeFieldSpecs:[{name:'ts',dataType:'INT',format:'EPOCH|SECONDS'}]}
            """;
    private static final Schema BEFORE = schema(JSON, null);
    private static final Schema WIDE = with(
            "'n',dataType:'INT'}, {name:'f',dataType:'FLOAT'", "'n',dataType:'LONG'}, {name:'f',dataType:'DOUBLE'");
    private static final Schema BARE = with(", {name:'n',dataType:'INT'}, {name:'f',dataType:'FLOAT'}", "");

    @Test
    void aColumnIsDroppedOnlyOnPurpose() {
        check("", BARE);

        assertRefused(() -> SafeChanges.checkNoneDropped(BEFORE, BARE), ErrorCode.UNSAFE_CHANGE, "n, f", "force=true");
        assertThatNoException().isThrownBy(() -> SafeChanges.checkNoneDropped(BEFORE, WIDE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            upsertConfig:{comparisonColumn:'n'}   ; comparison ; false
            upsertConfig:{deleteRecordColumn:'f'} ; delete     ; true
            tableIndexConfig:{sortedColumn:['f']} ; sorted     ; true
            tableIndexConfig:{segmentPartitionConfig:{columnPartitionMap:{n:{functionName:'Murmur',numPartitions:2}}}} ; partition ; true
            tableIndexConfig:{segmentPartitionConfig:{columnPartitionMap:{f:{functionName:'Murmur',numPartitions:1}}}} ; partition ; false
            """)
    void aColumnInUseIsNeverDroppedAndWidenedOnlyIfItMeansTheSame(String settings, String use, boolean widens) {
        String column = "the " + use + " column of orders_REALTIME";

        assertRefused(() -> check(settings, BARE), ErrorCode.UNSAFE_CHANGE, column, "cannot be removed");
        if (widens) {
            check(settings, WIDE);
        } else {
            assertRefused(() -> check(settings, WIDE), ErrorCode.UNSAFE_CHANGE, column, "cannot change from");
        }
    }

    @Test
    void aKeyColumnIsNotWidened() {
        assertRefused(
                () -> check("", with("'id',dataType:'INT'", "'id',dataType:'LONG'")),
                ErrorCode.UNSAFE_CHANGE,
                "[id], a key column");
    }

    @Test
    void aTimeColumnIsWidenedUnlessItIsAlsoCompared() {
        Schema wide = with("'ts',dataType:'INT'", "'ts',dataType:'LONG'");

        check("", wide);
        assertRefused(() -> check("upsertConfig:{}", wide), ErrorCode.UNSAFE_CHANGE, "the comparison column");
    }

    @Test
    void aTimeColumnThatIsOnlyTheDefaultNeitherGoesNorComesUnasked() {
        assertRefused(() -> check("", with("name:'ts'", "name:'at'")), ErrorCode.UNSAFE_CHANGE, "the time column");

        Schema two = with("SECONDS'}", "SECONDS'},{name:'at',dataType:'TIMESTAMP'}");
        check("", two);
        assertRefused(
                () -> SafeChanges.checkColumnsInUse(table("", two).value(), two, schema(JSON, two)),
                ErrorCode.UNSAFE_CHANGE,
                "from none to ts");
    }

    @Test
    void theHistoryHasEachChangeOnce() {
        Schema again = schema(JSON, schema(JSON, schema(JSON.replace(", {name:'n',dataType:'INT'}", ""), BEFORE)));

        assertThat(BEFORE.marks()).isEmpty();
        assertThat(WIDE.changes()).containsExactly(new ColumnChange(WIDENED, "n"), new ColumnChange(WIDENED, "f"));
        assertThat(again.changes()).containsExactly(new ColumnChange(DROPPED, "n"), new ColumnChange(ADDED, "n"));
        assertThat(again.marks()).isEqualTo(Map.of(Marks.COLUMNS, "2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1", "-0.0", "NaN", "-Infinity", "1.4E-45"})
    void aWidenedInitialValueIsTheOneThatRewrittenRowsHave(String text) {
        String added = JSON.replace("'FLOAT'", "'FLOAT',defaultNullValue:'" + text + "'");

        Schema widened = schema(added.replace("FLOAT", "DOUBLE"), schema(added, BARE));

        assertThat(widened.find("f").orElseThrow().column().initialValue()).isEqualTo((double) Float.parseFloat(text));
    }

    @Property(tries = 200, seed = "4")
    void anIdNeverReturnsAndTheHistoryGrowsExactlyWhenTheColumnsDiffer(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> types = List.of("INT", "LONG", "FLOAT", "DOUBLE");
        Map<Integer, Column> latest = new HashMap<>();
        Schema before = null;
        for (int version = 0; version < 12; version++) {
            String fields = Stream.of("a", "b")
                    .filter(name -> random.nextInt(4) > 0)
                    .map(name -> ",{name:'%s',dataType:'%s'}".formatted(name, types.get(random.nextInt(4))))
                    .collect(Collectors.joining());
            Schema after =
                    schema("{schemaName:'t',dimensionFieldSpecs:[{name:'k',dataType:'INT'}" + fields + "]}", before);
            for (Column column : after.columns()) {
                Column old = latest.put(column.id(), column);
                if (old != null) {
                    assertThat(before.columns()).contains(old);
                    assertThat(column.name()).isEqualTo(old.name());
                    assertThat(old.type() + ">" + column.type())
                            .isIn(old.type() + ">" + old.type(), "INT>LONG", "FLOAT>DOUBLE");
                }
            }
            if (before != null) {
                assertThat(after.changes().subList(0, before.changes().size())).isEqualTo(before.changes());
                assertThat(after.marks().equals(before.marks()))
                        .isEqualTo(after.columns().equals(before.columns()));
            }
            before = after;
        }
    }

    private static Schema with(String from, String to) {
        assertThat(JSON).contains(from);
        return schema(JSON.replace(from, to), BEFORE);
    }

    private static void check(String settings, Schema after) {
        SafeChanges.checkSchema(BEFORE, after);
        SafeChanges.checkColumnsInUse(table(settings, BEFORE).value(), BEFORE, after);
    }
}
