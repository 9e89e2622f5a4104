package io.winnow.spi.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TaskSettingsTest {
    private static final Setting<Duration> WAIT =
            Setting.period("wait", "How long.").withDefault("2d");
    private static final Setting<Long> SIZE = Setting.size("size", "How large.");
    private static final List<Setting<?>> DECLARED = List.of(WAIT, SIZE);

    @Test
    void aGivenValueWinsOverTheDefaultEvenIfEmpty() {
        assertThat(TaskSettings.parse(DECLARED, Map.of()).get(WAIT)).isEqualTo(Duration.ofDays(2));
        assertThat(TaskSettings.parse(DECLARED, Map.of("wait", "1h")).get(WAIT)).isEqualTo(Duration.ofHours(1));
        assertThat(TaskSettings.parse(DECLARED, Map.of("wait", "")).get(WAIT)).isZero();
    }

    @Test
    void aSettingWithNoValueAndNoDefaultIsAbsent() {
        TaskSettings settings = TaskSettings.parse(DECLARED, Map.of());

        assertThat(settings.find(SIZE)).isEmpty();
        assertThatThrownBy(() -> settings.get(SIZE))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessage("size must be set");
    }

    @Test
    void aBadValueIsRefusedBeforeAnyoneReadsIt() {
        assertThatThrownBy(() -> TaskSettings.parse(DECLARED, Map.of("size", "big")))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageStartingWith("size is \"big\"");
    }

    @Test
    void anUndeclaredKeyIsPassedOverAndCannotBeRead() {
        TaskSettings settings = TaskSettings.parse(DECLARED, Map.of("other", "x"));

        assertThatThrownBy(() -> settings.find(Setting.text("other", "Undeclared.")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("other is not among the declared settings");
    }

    @Test
    void aPlaceholderStandsForAnyNameAndSharesTheDefault() {
        Setting<Duration> buffer = Setting.period("<level>.buffer", "How long.").withDefault("1h");

        TaskSettings settings = TaskSettings.parse(
                List.of(buffer),
                Map.of("daily.buffer", "2d", "a.b $1.buffer", "3d", ".buffer", "4d", "daily.other", "x"));

        assertThat(settings.given(buffer)).containsExactly(List.of("a.b $1"), List.of("daily"));
        assertThat(settings.get(buffer, "daily")).isEqualTo(Duration.ofDays(2));
        assertThat(settings.get(buffer, "monthly")).isEqualTo(Duration.ofHours(1));
        assertThat(buffer.keyFor("a.b $1")).isEqualTo("a.b $1.buffer");
    }

    @Test
    void aRefusalNamesTheKeyAsItWasOrShouldBeWritten() {
        Setting<Duration> bucket = Setting.period("<level>.bucket", "How long.");

        assertThatThrownBy(() -> TaskSettings.parse(List.of(bucket), Map.of("daily.bucket", "soon")))
                .hasMessageStartingWith("daily.bucket is \"soon\"");
        assertThatThrownBy(() -> TaskSettings.parse(List.of(bucket), Map.of()).get(bucket, "daily"))
                .hasMessage("daily.bucket must be set");
    }
}
