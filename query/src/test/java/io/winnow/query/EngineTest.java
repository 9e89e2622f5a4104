package io.winnow.query;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class EngineTest {
    @Test
    void aQueryThatFailsBeforeItsFirstRowSaysWhy() throws IOException {
        try (Engine engine = Engine.open(Budget.NO_FILES, Engine.Watch.NEVER_STOPS)) {
            assertThatThrownBy(() -> engine.select("SELECT (range || 'x')::INTEGER FROM range(3)"))
                    .isInstanceOf(QueryException.class)
                    .hasMessageContaining("Could not convert string '0x'");
        }
    }
}
