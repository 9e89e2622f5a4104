package io.winnow.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ServerSettingsTest {
    @Test
    void serversInOneProcessDivideTheDefaultIndexMemoryButNotALimitThatIsSet() {
        long quarter = Runtime.getRuntime().maxMemory() / 4;

        assertThat(ServerSettings.parse(Map.of()).indexMemoryBytes()).isEqualTo(3 * quarter);
        assertThat(ServerSettings.parse(Map.of(), 3).indexMemoryBytes()).isEqualTo(quarter);
        assertThat(ServerSettings.parse(Map.of("server.keyIndex.memoryLimit", "1MB"), 3)
                        .indexMemoryBytes())
                .isEqualTo(1 << 20);
    }
}
