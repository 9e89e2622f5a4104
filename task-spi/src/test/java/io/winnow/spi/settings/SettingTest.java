package io.winnow.spi.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingTest {
    private static final Setting<Long> COUNT = Setting.number("count", 2, 10, "How many.");

    @ParameterizedTest
    @CsvSource({"2, 2", "10, 10", "+5, 5", "' 7 ', 7"})
    void aNumberMayBeEitherBound(String text, long expected) {
        assertThat(COUNT.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "11", "-3", "", "ten", "5.0", "1e1"})
    void aBadNumberIsRefusedWithKeyTextAndRange(String text) {
        assertThatThrownBy(() -> COUNT.parse(text))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessage("count is \"" + text + "\": expected a whole number from 2 to 10");
    }

    @Test
    void aNumberDoesNotWrapAround() {
        Setting<Long> any = Setting.number("any", Long.MIN_VALUE, Long.MAX_VALUE, "Anything.");

        assertThat(any.parse("9223372036854775807")).isEqualTo(Long.MAX_VALUE);
        assertThatThrownBy(() -> any.parse("9223372036854775808")).isInstanceOf(InvalidSettingException.class);
    }

    @Test
    void aFlagIsTrueOrFalseInAnyCase() {
        Setting<Boolean> flag = Setting.flag("on", "Whether.");

        assertThat(flag.parse("TRUE")).isTrue();
        assertThat(flag.parse("False")).isFalse();
        assertThatThrownBy(() -> flag.parse("yes")).hasMessage("on is \"yes\": expected true or false");
    }

    @Test
    void aPeriodMayBeEmptyButNotNegative() {
        Setting<Duration> wait = Setting.period("wait", "How long.");

        assertThat(wait.parse("1d12h")).isEqualTo(Duration.ofHours(36));
        assertThat(wait.parse("")).isZero();
        assertThatThrownBy(() -> wait.parse("-1s")).hasMessage("wait is \"-1s\": expected a period of 0s or more");
    }

    @Test
    void aSizeIsInBytes() {
        Setting<Long> size = Setting.size("size", "How large.");

        assertThat(size.parse("200MB")).isEqualTo(209_715_200L);
        assertThatThrownBy(() -> size.parse("200MiB"))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageStartingWith("size is \"200MiB\"");
    }

    @Test
    void aDefaultMakesANewSettingAndIsCheckedAtOnce() {
        assertThat(COUNT.withDefault("3").defaultText()).contains("3");
        assertThat(COUNT.defaultText()).isEmpty();
        assertThatThrownBy(() -> COUNT.withDefault("99")).isInstanceOf(InvalidSettingException.class);
    }
}
