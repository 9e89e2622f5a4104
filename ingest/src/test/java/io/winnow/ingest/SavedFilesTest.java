package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.CSV;
import static io.winnow.ingest.TestTable.row;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One table, saved in the ways that spreadsheets, reports and other programs save it. */
class SavedFilesTest {
    private static final List<List<Object>> ROWS = List.of(
            row(1, "Zoë", 1234.5, Instant.parse("2024-04-03T00:00:00Z"), true),
            row(2, null, -7.0, Instant.parse("2024-12-25T00:00:00Z"), false));

    private final TestTable table =
            TestTable.of("id INT", "fullName STRING", "net_sum DOUBLE", "day TIMESTAMP", "paid BOOLEAN");

    /** In the bodies, @ stands for the header, % for the rows, ~ for a line end and → for a tab. */
    private static String body(String template, String delimiter) {
        return template.replace("@", "id,fullName,net_sum,day,paid".replace(",", delimiter))
                .replace("%", "1,Zoë,1234.5,2024-04-03,true~2,,-7,2024-12-25,false".replace(",", delimiter))
                .replace("~", "\r\n")
                .replace('→', '\t');
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            clean              ¦ @~%~
            title              ¦ Sales, 2024~~@~%
            padded title       ¦ Sales;;;;~;;;;~@~%
            title with a quote ¦ "Best" 12" records~"unclosed~@~%
            export details     ¦ id,4711~Exported,2024-01-01~@~%
            group names        ¦ Who,Who,Money,When,State~@~%
            sep line           ¦ sep=;~@~%
            empty rows         ¦ ~@~~%~,~ ~
            """)
    void findsTheHeaderAndTheDelimiter(String kind, String template) {
        for (String delimiter : List.of(",", ";", "\t", "|")) {
            String body = body(template.replace("~,~", "~" + delimiter.repeat(4) + "~"), delimiter);
            assertThat(table.rows(CSV, body)).as(delimiter).isEqualTo(ROWS);
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            German Excel    ¦ ID;Full Name;Net Sum;Day;Paid~1;Zoë;1.234,50;03.04.2024;WAHR~2;;-7,00;25.12.2024;FALSCH
            US Excel        ¦ @~1,Zoë,"1,234.50",4/3/24,TRUE~2,,(7.00),12/25/24,FALSE
            French report   ¦ @~1,Zoë,"1 234,5",3 Apr 2024,Y~2,,−7,25-Dec-24,N
            all in quotes   ¦ "id","fullName","net_sum","day","paid"~"1","Zoë","1234.5","2024-04-03","1"~"2","","-7","2024-12-25","0"~"","","","",""
            aligned         ¦ id , fullName, net_sum, day, paid~1  , Zoë     , 1234.5, 2024/4/3, t~2  ,         , -7, 2024/12/25, f
            other columns   ¦ x,paid,day,x,net_sum,fullName,id~a,yes,2024-04-03,b,1234.5,Zoë,1~a,no,2024-12-25,b,-7,,2
            broken name     ¦ id,"Full~Name",net_sum,day,paid~%
            unnamed last    ¦ @,~%
            """)
    void givesTheRowsOfACleanFile(String kind, String template) {
        assertThat(table.rows(CSV, body(template, ","))).isEqualTo(ROWS);
    }

    @Test
    void readsExcelsUnicodeText() {
        assertThat(table.post(
                                "text/tab-separated-values",
                                body("\uFEFFSales~@~%~", "\t").getBytes(UTF_16LE))
                        .rows())
                .isEqualTo(ROWS);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            header=id,fullName,net_sum,day,paid                 ¦ %
            header=id,fullName,net_sum,day,paid                 ¦ @~%
            header=id,fullName,net_sum,day,paid&skipHeader=true ¦ a,b,c,d,e~%
            skipRows=1                                          ¦ 0,a,0,0,0~@~%
            skipTotals=true                                     ¦ @~%~,Subtotal,1227.5,,~Grand Total,,1227.5
            commentMarker=#                                     ¦ #@~@~# note~%~# end
            delimiter=:                                         ¦ id:fullName:net_sum:day:paid~1:Zoë:1234.5:2024-04-03:1~2::-7:2024-12-25:0
            nullStringValue=\\N&escapeCharacter=\\              ¦ @~1,Zoë,1234.5,2024-04-03,1~2,\\N,-7,2024-12-25,0
            quoteCharacter='                                    ¦ @~1,'Zoë','1,234.5',2024-04-03,1~2,,-7,2024-12-25,0
            ignoreSurroundingSpaces=true                        ¦ @~1, Zoë ,1234.5,2024-04-03,1~2, ,-7,2024-12-25,0
            """)
    void honoursAnOption(String options, String template) {
        assertThat(table.rows(CSV, body(template, ","), options.split("&"))).isEqualTo(ROWS);
    }

    @Test
    void honoursOptionsForQuotesAndLists() {
        TestTable texts = TestTable.of("a STRING", "tags STRING[]");
        assertThat(texts.rows(CSV, "a,tags\n\"x\" y,p|q;r", "quoteCharacter=none", "multiValueDelimiter=pipe"))
                .containsExactly(row("\"x\" y", row("p", "q;r")));
        assertThat(texts.rows(CSV, "a,tags\n\"x\\\"y\",p;q", "escapeCharacter=\\", "multiValueDelimiterEnabled=false"))
                .containsExactly(row("x\"y", row("p;q")));
        assertThat(texts.rows(CSV, "a, tags\n x,p", "ignoreSurroundingSpaces=false"))
                .containsExactly(row(" x", row("p")));
    }

    @Test
    void keepsQuotedEmptyTextWhereNullsAreWrittenOtherwise() {
        assertThat(TestTable.of("id INT", "name STRING").rows(CSV, "\"id\",\"name\"\n1,\"\"\n"))
                .containsExactly(row(1, ""));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            %~@~%                     ¦ Line 1 could be a row or a title, and the header comes after it, on line 3. Move the header to the top, or set skipRows=2
            %~~@~%                    ¦ Line 1 could be a row or a title
            id,paid~7,true~~@~%       ¦ Line 2 could be a row or a title, and the header comes after it, on line 4
            @~1,a,,,,                 ¦ end the header in one too
            @~%~,Total,1227.5,,       ¦ Line 4 looks like a row of totals. Set skipTotals=true
            @~1,a,"1,234",,~2,b,0.5,,~,Sum:,1234.5,, ¦ Line 4 looks like a row of totals
            Sales~~@~%~Total,,1227.5,, ¦ Line 6, column "id": found "Total"
            @~%~Total,,1227.5,,       ¦ a row of totals
            @~,,€,,~%                 ¦ a row of units
            @~%~@~%                   ¦ a second header
            @~1,a,$5,,                ¦ without a unit, currency or percent sign
            @~1,a,NULL,,              ¦ set nullStringValue=NULL
            @~%~From the shop         ¦ remove any note below the rows
            id;paid~1;1;1             ¦ a value that holds a semicolon
            """)
    void namesWhatIsNoRow(String template, String message) {
        assertThat(table.refusal(CSV, body(template, ","))).contains(message);
    }

    @Test
    void keepsARowThatOnlyHasTheNameOfTotals() {
        TestTable sales = TestTable.of("firm STRING", "n INT");
        assertThat(sales.rows(CSV, "firm,n\nBP,1\nEni,2\nTotal,4")).hasSize(3).endsWith(row("Total", 4));
        assertThat(sales.rows(CSV, "firm,n\nBP,1\nEni,2\nTotal,3", "skipTotals=false"))
                .endsWith(row("Total", 3));
    }

    @Test
    void refusesTheHeaderOfASecondFileAmongText() {
        TestTable texts = TestTable.of("a STRING", "b STRING");
        assertThat(texts.refusal(CSV, "\uFEFFa,b\nx,y\n\uFEFFa,b\nz,z")).contains("Line 3 looks like a second header");
        assertThat(texts.rows(CSV, "a,b\na,b", "header=a,b", "skipHeader=true")).containsExactly(row("a", "b"));
    }

    @Test
    void countsSkippedLinesAndComments() {
        assertThat(table.refusal(CSV, body("a~b~@~#~# c~x,,,,", ","), "skipRows=2", "commentMarker=#"))
                .contains("Line 6, column \"id\"");
    }
}
