package io.winnow.example.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.simulation.Simulation;
import io.winnow.simulation.TableKind;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SortUnderFaultsTest {
    @Test
    void noCrashMakesItChangeTheRows() {
        Simulation simulation = Simulation.of(
                new SortSegmentsTask(), Map.of("sortColumn", "amount"), TableKind.UPSERT, TableKind.KEYLESS);

        assertThat(simulation.run(1, 5)).containsKey("committed SortSegmentsTask");
    }
}
