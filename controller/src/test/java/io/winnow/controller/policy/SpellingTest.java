package io.winnow.controller.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.settings.Setting;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
    private static final List<Setting<?>> DECLARED = List.of(
            Setting.period("<level>.bucketTimePeriod", ""),
            Setting.text("<level>.parameters.<metric>.nominalEntries", ""),
            Setting.text("<level>.parameters.<metric>.K", ""),
            Setting.text("<metric>.aggregationType", ""),
            Setting.flag("mode", ""));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Mode                               | x    | mode
            1day.bucketTimePeriode             | 1d   | 1day.bucketTimePeriod
            bucketTimePeriod                   | 1d   | <level>.bucketTimePeriod
            aggregationType                    | max  | <metric>.aggregationType
            1day.parameters.ids.nominalEntrys  | 64   | 1day.parameters.ids.nominalEntries
            1day.parameters.ids.k              | 64   | 1day.parameters.ids.K
            parameters.ids.nominalEntries      | 64   | <level>.parameters.ids.nominalEntries
            1day.mode                          | true | mode
            push.mode                          | TAR  |
            output.segment.dir.uri             | /out |
            owner                              | ops  |
            """)
    void findsTheSettingThatWasMeant(String key, String value, @Nullable String meant) {
        assertThat(Spelling.setting(key, value, DECLARED)).isEqualTo(Optional.ofNullable(meant));
    }
}
