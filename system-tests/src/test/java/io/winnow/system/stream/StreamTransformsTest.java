package io.winnow.system.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import io.winnow.system.support.TestTable;
import org.junit.jupiter.api.Test;

class StreamTransformsTest extends OnTopic {
    @Test
    void messagesAreTransformedAndABatchThatIsAllFilteredStillMovesTheOffset() {
        TestTable table = createWithTopic(
                upsertTable()
                        .with("/ingestionConfig/transformConfigs", Api.json("""
                                [{"columnName": "key", "transformFunction": "jsonPathString(user, '$.name')"},
                                 {"columnName": "deleted", "transformFunction": "op = 'd'"}]"""))
                        .with("/ingestionConfig/filterConfig/filterFunction", "payload IS NULL"),
                1);

        broker.send(table.name(), 0, "{\"op\":\"ping\"}");
        awaitCaughtUp(table);
        broker.send(
                table.name(),
                0,
                "{\"user\":{\"name\":\"a\"},\"seq\":1,\"payload\":\"x\"}",
                "{\"user\":{\"name\":\"b\"},\"seq\":1,\"payload\":\"y\"}",
                "{\"user\":{\"name\":\"a\"},\"seq\":2,\"op\":\"d\"}");
        awaitCaughtUp(table);

        assertThat(table.visible()).containsExactly("b=y");
    }
}
