package io.winnow.controller.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.controller.task.Scheduler;
import io.winnow.table.json.StoredFormat;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** What a release stores in ZooKeeper beside the pointers. Every later one must read these bytes. */
class ClusterFormatsTest {
    @Test
    void controls() {
        assertStored(
                ClusterControls.FORMAT,
                new ClusterControls(Map.of("Merge.timeoutMs", "5"), Set.of("Merge")),
                "{\"configs\":{\"Merge.timeoutMs\":\"5\"},\"stoppedTypes\":[\"Merge\"]}");
    }

    @Test
    void theLatestFiring() {
        assertStored(
                Scheduler.Fired.FORMAT,
                new Scheduler.Fired(Instant.parse("2026-03-01T10:00:00Z")),
                "{\"through\":\"2026-03-01T10:00:00Z\"}");
    }

    private static <T> void assertStored(StoredFormat<T> format, T value, String json) {
        CRC32 crc = new CRC32();
        crc.update(("1" + json).getBytes(UTF_8));
        byte[] stored = ("winnow-" + format.kind() + " 1 " + crc.getValue() + "\n" + json).getBytes(UTF_8);
        assertThat(format.decode(stored, "test")).isEqualTo(value);
        assertThat(format.encode(value)).isEqualTo(stored);
    }
}
