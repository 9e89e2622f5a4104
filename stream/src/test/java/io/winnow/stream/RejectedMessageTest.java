package io.winnow.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RejectedMessageTest {
    /** What a release stores, and every later one must read. */
    private static final String BODY = """
            [{"topic":"orders","partition":1,"offset":7,"timestampMs":5,"key":null,"value":"AP8=","reason":"Not JSON."}]""";

    @Test
    void theStoredFormatHolds() {
        RejectedMessage message = new RejectedMessage("orders", 1, 7L, 5L, null, new byte[] {0, -1}, "Not JSON.");

        byte[] stored = RejectedMessage.FORMAT.encode(new RejectedMessage[] {message});

        assertThat(new String(stored, UTF_8)).startsWith("winnow-rejected 1 ").endsWith("\n" + BODY);
        assertThat(RejectedMessage.FORMAT.decode(stored, "It")[0])
                .usingRecursiveComparison()
                .isEqualTo(message);
    }
}
