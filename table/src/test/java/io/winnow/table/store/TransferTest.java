package io.winnow.table.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TransferTest {
    @Test
    void everyByteArrivesWhereverAReadFallsShort() throws IOException {
        byte[] content = new byte[1_000_003];
        new Random(1).nextBytes(content);
        for (int cut : new int[] {0, 1, 8_191, 8_192, 24_576, 600_000, content.length}) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();

            Transfer.copy(
                    new SequenceInputStream(
                            new ByteArrayInputStream(content, 0, cut),
                            new ByteArrayInputStream(content, cut, content.length - cut)),
                    out);

            assertThat(out.toByteArray()).isEqualTo(content);
        }
    }
}
