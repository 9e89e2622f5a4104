package io.winnow.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.ingest.Holders.Holder;
import io.winnow.ingest.read.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchResolverTest {
    private static final String V = "{'name':'v','dataType':'INT'}";
    private static final String V_AND_GONE = V + ",{'name':'gone','dataType':'BOOLEAN'}";
    private static final String ADDING = "'mode':'PARTIAL','partialUpsertStrategies':{'v':'INCREMENT'}";
    private static final String DELETES = ",'deleteRecordColumn':'gone'";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            OVERWRITE       ; INT         ; 1       ; 2       ; 2            ; 1
            FORCE_OVERWRITE ; INT         ; 1       ; 2       ; 2            ; null
            IGNORE          ; INT         ; 1       ; 2       ; 1            ; 1
            INCREMENT       ; INT         ; 1       ; -3      ; -2           ; 1
            INCREMENT       ; LONG        ; 9007199254740992 ; 1 ; 9007199254740993 ; 9007199254740992
            INCREMENT       ; FLOAT       ; 0.5     ; 0.25    ; 0.75         ; 0.5
            INCREMENT       ; DOUBLE      ; 0.5     ; 0.25    ; 0.75         ; 0.5
            MAX             ; INT         ; 10      ; 9       ; 10           ; 10
            MAX             ; INT         ; 9       ; 10      ; 10           ; 9
            MIN             ; INT         ; 10      ; 9       ; 9            ; 10
            MIN             ; INT         ; 9       ; 10      ; 9            ; 9
            APPEND          ; INT[]       ; [3, 1]  ; [1, 2]  ; [3, 1, 1, 2] ; [3, 1]
            UNION           ; INT[]       ; [10, 1] ; [9, 1, 1] ; [1, 9, 10] ; [10, 1]
            UNION           ; INT[]       ; [null, 1] ; [null] ; [1, null]   ; [null, 1]
            """)
    void eachStrategyWithAndWithoutNulls(
            String strategy, String type, String old, String given, String both, String newIsNull) throws IOException {
        ResolvingTable table = new ResolvingTable(
                folder,
                "{'name':'v','dataType':'%s','singleValueField':%s}"
                        .formatted(type.replace("[]", ""), !type.endsWith("[]")),
                "'mode':'PARTIAL','defaultPartialUpsertStrategy':'" + strategy + "'");

        assertThat(table.resolve(
                        row("both", 1, old),
                        row("new", 1, old),
                        row("old", 1, null),
                        row("both", 2, given),
                        row("new", 2, null),
                        row("old", 2, given)))
                .endsWith("[both, 2, " + both + "]", "[new, 2, " + newIsNull + "]", "[old, 2, " + given + "]");
    }

    @ParameterizedTest
    @CsvSource({
        "INT,2147483647,1",
        "INT,-2147483648,-1",
        "LONG,9223372036854775807,1",
        "FLOAT,3e38,3e38",
        "DOUBLE,-1e308,-1e308",
        "BIG_DECIMAL,99999999999999999999.5,0.5"
    })
    void anOverflowNamesItsRowAndLeavesTheKeyAsItWas(String type, String old, String given) throws IOException {
        ResolvingTable table = new ResolvingTable(folder, V.replace("INT", type), ADDING);

        List<String> stored = table.resolve(row("a", 1, old), row("a", 9, given), row("a", 2, 0));

        assertThat(stored).containsExactly(stored.get(0), stored.get(0).replace("[a, 1,", "[a, 2,"));
        assertThat(table.refusals)
                .singleElement()
                .asString()
                .startsWith("INVALID_ROW: The row with k \"a\", t \"9\", column \"v\": INCREMENT adds ")
                .contains(type);
    }

    @Test
    void aListStopsGrowingAtTheLimit() throws IOException {
        ResolvingTable table = new ResolvingTable(
                        folder,
                        "{'name':'v','dataType':'INT','singleValueField':false}",
                        "'mode':'PARTIAL','defaultPartialUpsertStrategy':'APPEND'")
                .holding("a", 1, Collections.nCopies(Limits.ROW_ITEMS, 0));

        assertThat(table.resolve(row("a", 1, "[1]"))).isEmpty();
        assertThat(table.refusals).singleElement().asString().startsWith("TOO_LARGE: The row with k \"a\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"APPEND", "UNION"})
    void aListThatGrowsWithinABatchIsStoredOnceAndWithoutARefusedRowsItems(String strategy) throws IOException {
        ResolvingTable table = new ResolvingTable(
                folder,
                "{'name':'v','dataType':'INT','singleValueField':false},{'name':'n','dataType':'INT'}",
                "'mode':'PARTIAL','partialUpsertStrategies':{'n':'INCREMENT','v':'" + strategy + "'}");
        List<Integer> items = new ArrayList<>(IntStream.range(0, 2_000).boxed().toList());
        Collections.shuffle(items, new Random(1));
        List<String> rows = new ArrayList<>(
                items.stream().map(item -> row("a", 1, "[" + item + "],'n':1")).toList());
        rows.add(1_000, row("a", 1, "[-1],'n':" + Integer.MAX_VALUE));

        List<String> stored = table.resolve(rows.toArray(String[]::new));

        List<Integer> expected =
                strategy.equals("UNION") ? items.stream().sorted().toList() : items;
        assertThat(stored).hasSize(2_000).endsWith("[a, 1, " + expected + ", 2000]");
        assertThat(stored.subList(0, 1_999)).allMatch(row -> row.length() < 20);
        assertThat(table.refusals).hasSize(1);
    }

    /** However a history is cut into batches, a fold over what is stored ends at the row that single appends give. */
    @Test
    void aBatchEndsAsItsRowsOneByOneWould() throws IOException {
        String columns = V_AND_GONE + ",{'name':'u','dataType':'INT'}";
        String config = ADDING + DELETES + ",'comparisonColumns':['t','u']";
        Random random = new Random(1);
        String[] rows = IntStream.range(0, 150)
                .mapToObj(index -> "{'k':'%d','%s':%d,'v':%d,'gone':%s}"
                        .formatted(
                                random.nextInt(25),
                                random.nextBoolean() ? "t" : "u",
                                random.nextInt(4),
                                index,
                                random.nextInt(5) == 0))
                .toArray(String[]::new);
        ResolvingTable singly = new ResolvingTable(folder, columns, config);
        ResolvingTable inHalves = new ResolvingTable(folder, columns, config);

        singly.resolveEach(rows);
        inHalves.resolve(Arrays.copyOfRange(rows, 0, 75));
        inHalves.resolve(Arrays.copyOfRange(rows, 75, 150));

        assertThat(inHalves.holders).hasSize(25).usingRecursiveComparison().isEqualTo(singly.holders);
    }

    @Test
    void nothingIsMergedIntoOrOutOfALateRowOrADelete() throws IOException {
        ResolvingTable table = new ResolvingTable(folder, V_AND_GONE, ADDING + DELETES).holding("a", 5, 100, false);
        table.holders.put(List.of("b"), new Holder(new Object[] {"b", 5, 100, true}, true));

        assertThat(table.resolveEach(
                        row("a", 4, 1),
                        "{'k':'a','t':4,'gone':true}",
                        row("a", 5, 2),
                        "{'k':'a','t':6,'v':4,'gone':true}",
                        row("a", 7, 8),
                        row("b", 4, 1),
                        row("b", 5, 2)))
                .containsExactly(
                        "[a, 4, 1, null]",
                        "[a, 4, null, true]",
                        "[a, 5, 102, false]",
                        "[a, 6, 4, true]",
                        "[a, 7, 8, null]",
                        "[b, 4, 1, null]",
                        "[b, 5, 2, null]");
    }

    @Test
    void aRowFromBeforeTheDeleteColumnDoesNotMakeItsSuccessorADelete() throws IOException {
        ResolvingTable table = new ResolvingTable(folder, V_AND_GONE, ADDING + DELETES).holding("a", 1, 1, true);

        assertThat(table.resolve(row("a", 1, 1))).containsExactly("[a, 1, 2, null]");
    }

    @Test
    void defaultsAndNotNullApplyAfterTheMerge() throws IOException {
        ResolvingTable table = new ResolvingTable(
                        folder,
                        "{'name':'v','dataType':'INT','notNull':true},{'name':'gone','dataType':'BOOLEAN'},"
                                + "{'name':'kept','dataType':'STRING','defaultNullValue':'none'},"
                                + "{'name':'reset','dataType':'STRING','defaultNullValue':'none'}",
                        "'mode':'PARTIAL','partialUpsertStrategies':{'reset':'FORCE_OVERWRITE'}" + DELETES)
                .holding("a", 1, 7, false, "x", "x");

        assertThat(table.resolveEach(
                        row("a", 2, null), row("b", 1, 1), row("c", 1, null), "{'k':'b','t':2,'gone':true}"))
                .containsExactly(
                        "[a, 2, 7, false, x, none]", "[b, 1, 1, null, none, none]", "[b, 2, null, true, none, none]");
        assertThat(table.refusals).singleElement().asString().contains("k \"c\"", "notNull");
    }

    @Test
    void aLateRowIsDroppedOrMarked() throws IOException {
        String[] rows = {row("a", 4, 1), "{'k':'a','t':7,'gone':true}", row("a", 6, 3), row("a", 7, 4)};

        assertThat(new ResolvingTable(folder, V_AND_GONE, "'dropOutOfOrderRecord':true")
                        .holding("a", 5, 0, false)
                        .resolve(rows))
                .containsExactly("[a, 7, null, true]", "[a, 7, 4, null]");
        assertThat(new ResolvingTable(folder, V_AND_GONE, "'outOfOrderRecordColumn':'gone'")
                        .holding("a", 5, 0, false)
                        .resolve(rows))
                .containsExactly("[a, 4, 1, true]", "[a, 6, 3, true]", "[a, 7, null, false]", "[a, 7, 4, false]");
    }

    @Test
    void aRowCompetesOnItsOwnComparisonColumnAndOnlyAWinnerInherits() throws IOException {
        ResolvingTable table = new ResolvingTable(folder, V_AND_GONE, "'comparisonColumns':['t','v']" + DELETES)
                .holding("a", 10, null, false);

        assertThat(table.resolveEach(
                        "{'k':'a','v':3}", "{'k':'a','t':9}", "{'k':'a','v':3,'gone':true}", "{'k':'a','t':11}"))
                .containsExactly("[a, 10, 3, null]", "[a, 9, null, null]", "[a, 10, 3, true]", "[a, 11, 3, null]");
        assertThatThrownBy(() -> table.stage(row("a", 1, 1)))
                .hasMessageContainingAll("exactly one of the comparison columns", "has 2");
        assertThatThrownBy(() -> table.stage("{'k':'a'}")).hasMessageContaining("has 0");
    }

    @Test
    void aColumnThatWasAddedAfterStagingKeepsTheHoldersValue() throws IOException {
        ResolvingTable before = new ResolvingTable(folder, V, ADDING);
        ResolvingTable after = new ResolvingTable(
                        folder,
                        V.replace("INT", "LONG") + ",{'name':'added','dataType':'INT','defaultNullValue':7}",
                        ADDING,
                        before.schema)
                .holding("a", 1, 5L, 8);

        assertThat(after.resolve(after.resolver().restage(before.stage(row("a", 1, 1), row("b", 1, 1)), before.schema)))
                .containsExactly("[a, 1, 6, 8]", "[b, 1, 1, 7]");
    }

    /** The keys all have one hash code, and one of them has half of the rows. */
    @Test
    void aBatchOverTheBudgetIsResolvedInPartsAsAPlainMapWould() throws IOException {
        ResolvingTable table = new ResolvingTable(folder, V, ADDING + ",'dropOutOfOrderRecord':true");
        table.budget = 10_000;
        List<String> keys = IntStream.range(256, 512)
                .mapToObj(
                        bits -> Integer.toBinaryString(bits).replace("0", "Aa").replace("1", "BB"))
                .toList();
        Map<String, int[]> model = new HashMap<>();
        keys.forEach(key -> model.put(key, new int[] {0, 0}));
        keys.subList(0, 100).forEach(key -> {
            table.holding(key, 5, 1_000);
            model.put(key, new int[] {5, 1_000});
        });
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int index = 0; index < 4_000; index++) {
            String key = keys.get(random.nextBoolean() ? 0 : random.nextInt(keys.size()));
            int time = index / 300 + random.nextInt(3);
            rows.add(row(key, time, index));
            if (time >= model.get(key)[0]) {
                model.put(key, new int[] {time, model.get(key)[1] + index});
                expected.add("[%s, %d, %d]".formatted(key, time, model.get(key)[1]));
            }
        }

        List<String> stored = table.resolve(rows.toArray(String[]::new));

        assertThat(stored).hasSameSizeAs(expected);
        assertThat(lastOfEachKey(stored)).isEqualTo(lastOfEachKey(expected));
        assertThat(table.keysPerAnswer).allMatch(count -> count < 50);
    }

    @Test
    void smallRowsWithLargeHoldersAreResolvedInPartsToo() throws IOException {
        ResolvingTable table = new ResolvingTable(folder, V + ",{'name':'text','dataType':'STRING'}", ADDING);
        table.budget = 10_000;
        String text = "x".repeat(8_000);
        List<String> keys = List.of("a", "b", "c");
        keys.forEach(key -> table.holding(key, 1, 1, text));

        assertThat(table.resolve(keys.stream().map(key -> row(key, 1, 1)).toArray(String[]::new)))
                .containsExactlyInAnyOrderElementsOf(keys.stream()
                        .map(key -> "[" + key + ", 1, 2, " + text + "]")
                        .toList());
        assertThat(table.keysPerAnswer).containsExactly(1, 1, 1);
    }

    private static Map<String, String> lastOfEachKey(List<String> rows) {
        return rows.stream()
                .collect(Collectors.toMap(row -> row.substring(0, row.indexOf(',')), row -> row, (old, next) -> next));
    }

    private static String row(String key, int time, Object value) {
        return "{'k':'%s','t':%d%s}".formatted(key, time, value == null ? "" : ",'v':" + value);
    }
}
