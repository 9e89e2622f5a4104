package io.winnow.ingest.message;

import static io.winnow.table.config.DecoderConfig.CSV_DECODER;
import static io.winnow.table.config.DecoderConfig.JSON_DECODER;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.error.WinnowException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextDecoderTest {
    private static final String SCHEMA = """
            'dimensionFieldSpecs':[{'name':'id','dataType':'INT'},{'name':'name','dataType':'STRING'},
              {'name':'tags','dataType':'STRING','singleValueField':false},{'name':'at','dataType':'TIMESTAMP'}]""";

    private final Topic json = new Topic(SCHEMA, "", JSON_DECODER);
    private final Topic csv = csv("header=id,name");

    private static Topic csv(String... props) {
        return new Topic(SCHEMA, "", CSV_DECODER, props);
    }

    @Test
    void readsJsonByTheRulesOfFiles() {
        assertThat(json.rows("{'ID':'7','tags':['a','b'],'at':'2024-01-31 09:30:00','other':{}}"))
                .containsExactly(Map.of("id", "7", "tags", "[a, b]", "at", "2024-01-31T09:30:00Z"));
        assertThat(json.rows("[{'id':1},{'id':2}]")).containsExactly(Map.of("id", "1"), Map.of("id", "2"));
        assertThat(json.rows("\uFEFF{'id':1}\n{'id':2}\n")).hasSize(2);
    }

    @Test
    void skipsWhatHoldsNothing() {
        for (Topic topic : List.of(json, csv)) {
            assertThat(topic.rows(null)).isEmpty();
            assertThat(topic.rows("")).isEmpty();
            assertThat(topic.rows(" \n")).isEmpty();
        }
    }

    @Test
    void neverGivesARowOfNulls() {
        assertThat(json.rows("{'id':1}")).hasSize(1);
        for (String message : List.of("{}", "{'other':1}", "{'id':null}", "[{'id':1},{}]")) {
            assertThat(json.refusal(message)).contains("no value for any of the columns \"id\", \"name\"");
        }
        assertThat(csv("header=id,other").refusal(",x")).contains("no value for any of the columns");
    }

    @Test
    void namesTheLikelyCause() {
        assertThat(json.refusal("{'after':{'id':1},'source':{},'op':'c'}")).contains("DebeziumMessageDecoder");
        assertThat(json.refusal("{'schema':{},'payload':{'id':1}}")).contains("schemas.enable");
        assertThat(json.refusal(null, new byte[] {0, 0, 0, 0, 7, 2})).contains("schema registry");
        assertThat(json.refusal("{'id':'x'}")).contains("column \"id\": found \"x\"");
        assertThat(json.refusal("{'id':1")).contains("not valid JSON");
        assertThat(csv.refusal("1,a,b")).contains("3 cells, but the header has 2");
        assertThat(csv().refusal("id,name")).contains("stream.kafka.decoder.prop.header");
        assertThat(csv().refusal("1,Ada")).contains("header");
    }

    @Test
    void readsCsvAsItsSettingsSay() {
        assertThat(csv("header=id|name|tags", "delimiter=|", "multiValueDelimiter=,", "nullStringValue=NA")
                        .rows("1|NA|a,b"))
                .containsExactly(Map.of("id", "1", "tags", "[a, b]"));
        assertThat(csv.rows("1,'a,\nb'\r\n2,c\n"))
                .containsExactly(Map.of("id", "1", "name", "a,\nb"), Map.of("id", "2", "name", "c"));
        assertThat(csv().rows("name,id\nAda,1")).containsExactly(Map.of("id", "1", "name", "Ada"));
    }

    @Test
    void aBadMessageLeavesNothingBehindForTheNext() {
        assertThat(csv.refusal("1,'never closed")).contains("never closed");
        assertThat(csv.refusal("x,a\n2,b")).startsWith("Line 1");
        assertThat(csv.rows("3,c")).containsExactly(Map.of("id", "3", "name", "c"));
    }

    @Test
    void aMessageReadsTheSameWhateverCameBefore() {
        Topic dated = csv("header=id,at");
        assertThat(dated.rows("id,at\n1,31/01/2024")).containsExactly(Map.of("id", "1", "at", "2024-01-31T00:00:00Z"));
        assertThat(dated.refusal("2,03/04/2024")).contains("stream.kafka.decoder.prop.dateOrder");
        assertThat(dated.rows("id,at\n3,")).containsExactly(Map.of("id", "3"));
        assertThat(json.rows("{'at':'31/01/2024'}")).hasSize(1);
        assertThat(json.refusal("{'at':'03/04/2024'}")).contains("stream.kafka.decoder.prop.dateOrder");
    }

    @Test
    void damageGivesRowsOrARefusal() {
        assertSurvivesDamage(json, "{'id':7,'name':'Zoë','tags':['a',null],'at':'2024-01-31T09:30:00Z'}");
        assertSurvivesDamage(csv("header=id,name,tags,at"), "7,'Zo,ë',a;b,2024-01-31 09:30:00");
    }

    static void assertSurvivesDamage(Topic topic, String message) {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 2_000; round++) {
            byte[] bytes = Topic.bytes(message);
            for (int change = 0; change <= round % 3; change++) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(round % 4 == 0 ? 256 : 128);
            }
            try {
                assertThat(topic.decoder.decode(null, bytes)).noneMatch(ValueDecoder::isAllNulls);
            } catch (WinnowException e) {
                assertThat(e.getMessage()).doesNotStartWith("The message cannot be read");
                refused++;
            }
        }
        assertThat(refused).isBetween(200, 1_999);
    }
}
