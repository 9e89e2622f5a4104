package io.winnow.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.ValueReader;
import io.winnow.ingest.text.JsonRowSource;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.WinnowException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JSON reader does to be fast changes no row and no refusal. */
class JsonShortcutsTest {
    private static final List<String> NAMES = List.of("a", "A", "ab", "b", "\\u0062", "doc", "x", "y", "q\\\"", "");
    private static final List<String> VALUES =
            List.of("1", "-2", "null", "\"3\"", " 4", "5.0", "{\"a\":1,\"b\":{\"a\":2}}", "[{\"a\":1},{\"a\":2}]");
    private static final List<String> BAD_VALUES =
            List.of("+1", ".5", "01", "-", "tru", "", "{\"k\":1,\"k\":2}", "[[{\"k\":1,\"k\":2}]]");

    private final Random random = new Random(6);
    private final List<Field> fields =
            TestTable.of("a JSON", "ab JSON", "b JSON", "doc JSON").fields();

    @ParameterizedTest
    @ValueSource(strings = {"INT", "LONG", "DOUBLE"})
    void aNumberReadsAsItsText(String type) throws IOException {
        List<String> numbers = new ArrayList<>(List.of(("0 -0 -0.0 0e5 7.0 1e3 1E+3 2147483647 2147483648 -2147483648"
                        + " -2147483649 999999999999999999 9223372036854775807 9223372036854775808"
                        + " -9223372036854775808 -9223372036854775809 9007199254740993 1e308 1e309 4.9e-324 1e-400"
                        + " 1e4294967297 NaN Infinity -Infinity +Infinity -INF +INF")
                .split(" ")));
        for (int round = 0; round < 150; round++) {
            numbers.add(Long.toString(random.nextLong() >> random.nextInt(64)));
            numbers.add(Double.toString(Double.longBitsToDouble(random.nextLong())));
        }
        List<Field> column = TestTable.of("n " + type).fields();
        for (String number : numbers) {
            Object expected;
            try {
                expected = List.of(new ValueReader(ReadOptions.NONE).literal(column.get(0), number));
            } catch (BadValueException e) {
                expected = e.at("Line 1").getMessage();
            }
            assertThat(read(column, bytes("{\"n\":" + number + "}"))).as(number).containsExactly(expected);
        }
    }

    /** Alone in its body, a row meets no name that is expected or remembered. */
    @Test
    void aRowReadsTheSameAfterAnyOthers() throws IOException {
        for (int round = 0; round < 400; round++) {
            StringBuilder body = new StringBuilder();
            List<Object> expected = new ArrayList<>();
            List<String> names = new ArrayList<>(List.of("a", "x", "b"));
            for (int line = 0; line < 8 && expected.stream().noneMatch(String.class::isInstance); line++) {
                String row = rowLike(names);
                body.append(row).append('\n');
                expected.addAll(read(fields, bytes("\n".repeat(line) + row + "\n")));
            }
            assertThat(withoutRowNumbers(read(fields, bytes(body.toString()))))
                    .as(body.toString())
                    .isEqualTo(withoutRowNumbers(expected));
        }
    }

    /** A row's number in an array does depend on the rows before it. */
    private static List<Object> withoutRowNumbers(List<Object> results) {
        return results.stream()
                .map(each -> each instanceof String text ? text.replaceAll(" \\(row \\d+\\)", "") : each)
                .toList();
    }

    private String rowLike(List<String> names) {
        switch (random.nextInt(6)) {
            case 0 -> names.add(random.nextInt(names.size() + 1), pick(NAMES));
            case 1 -> names.remove(pick(NAMES));
            case 2 -> Collections.shuffle(names, random);
            default -> {}
        }
        StringJoiner row = random.nextInt(4) == 0 ? new StringJoiner(",", "[{", "}]") : new StringJoiner(",", "{", "}");
        names.forEach(name -> row.add("\"" + name + "\":" + pick(random.nextInt(40) == 0 ? BAD_VALUES : VALUES)));
        return row.toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'a':1,'k':1,'k':2}",
                "{'k':1,'a':1,'\\u006b':2}",
                "{'doc':{'k':1,'k':2}}",
                "{'x':{'k':1,'k':2}}",
                "[{'x':[{'y':{'k':1,'k':2}}]}]"
            })
    void findsARepeatAtAnyDepthAfterRowsOfAnyShape(String row) throws IOException {
        String manyNames = "{'" + "m".repeat(40_000) + "':1,'" + "n".repeat(40_000) + "':1,'k':1}";
        for (String before : List.of("", "{'a':1,'k':1}", "[{'x':1}]", "{'x':[[1]]} [{'x':{}}]", manyNames)) {
            assertThat(read(fields, bytes((before + "\n" + row).replace('\'', '"'))))
                    .last()
                    .asString()
                    .startsWith("Line 2, character")
                    .contains("the name \"k\" appears twice");
        }
    }

    @Test
    void findsTheLineOfABadByteHoweverTheBodyArrives() throws IOException {
        // This character's second half is the one that stands for a bad byte.
        String row = new String("{\"x\":\"\uD83D\uDFFF\"}".getBytes(UTF_8), ISO_8859_1);
        for (int round = 0; round < 100; round++) {
            int lines = random.nextInt(12);
            StringBuilder body = new StringBuilder();
            for (int line = 0; line < lines; line++) {
                body.append(row).append(pick(List.of("\n", "\r", "\r\n")));
            }
            InputStream trickle = new ByteArrayInputStream((body + "\u00ff\n\n").getBytes(ISO_8859_1)) {
                @Override
                public synchronized int read(byte[] target, int offset, int length) {
                    return super.read(target, offset, Math.min(length, 1 + random.nextInt(30)));
                }

                @Override
                public synchronized int available() {
                    return 0;
                }
            };
            assertThat(read(fields, trickle))
                    .last()
                    .asString()
                    .startsWith("Line " + (lines + 1) + " is not valid UTF-8");
        }
    }

    /** The rows, and then the message of the refusal if there is one. */
    private static List<Object> read(List<Field> columns, InputStream body) throws IOException {
        List<Object> results = new ArrayList<>();
        try (JsonRowSource source = new JsonRowSource(body, UTF_8, new ColumnMatcher(columns), ReadOptions.NONE)) {
            for (Object[] row = source.next(); row != null; row = source.next()) {
                results.add(Arrays.asList(row));
            }
        } catch (WinnowException e) {
            results.add(e.getMessage());
        }
        return results;
    }

    private static InputStream bytes(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
