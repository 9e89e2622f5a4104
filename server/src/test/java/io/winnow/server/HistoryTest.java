package io.winnow.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.server.fold.Validity;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoryTest {
    @Test
    void aVersionGetsTheResultOfTheLastStepAtOrBeforeIt() {
        History history = History.startingAt(since(5), 5).then(since(9)).through(12, 5);
        assertThat(history.at(4)).isEmpty();
        assertThat(history.at(8)).contains(since(5));
        assertThat(history.at(9)).contains(since(9));
        assertThat(history.at(12)).contains(since(9));
    }

    @Test
    void forgottenVersionsAreNeverAnsweredWithAnotherResult() {
        History history = History.startingAt(since(0), 0);
        for (long version = 1; version <= 100; version++) {
            history = history.then(since(version));
        }
        assertThat(history.at(68)).isEmpty();
        assertThat(history.at(69)).contains(since(69));
        assertThat(history.settled().at(99)).isEmpty();
    }

    @Test
    void theLatestResultIsDurableOnceASnapshotCoversItsStep() {
        History history = History.startingAt(since(5), 5).then(since(9));
        assertThat(history.through(12, 8).isLatestDurable()).isFalse();
        assertThat(history.through(12, 9).isLatestDurable()).isTrue();
    }

    private static Validity since(long version) {
        return new Validity(version, null, null, Map.of());
    }
}
