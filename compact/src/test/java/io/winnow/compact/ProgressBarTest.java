package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private Instant now = Instant.EPOCH;

    @Test
    void aPipeGetsAPlainLineNowAndThen() {
        assertThat(show(ProgressBar.Style.PIPE)).isEqualTo("50% done, about 12 s left\n");
    }

    @Test
    void aTerminalGetsOneLineThatIsErasedAtTheEnd() {
        assertThat(show(ProgressBar.Style.TERMINAL))
                .contains("[#######-----------------------] 25% done, about 18 s left")
                .doesNotContain("\n")
                .endsWith("\r\u001B[2K");
    }

    private String show(ProgressBar.Style style) {
        StringWriter text = new StringWriter();
        try (ProgressBar bar = new ProgressBar(new PrintWriter(text), style, () -> now)) {
            for (int quarter = 1; quarter < 4; quarter++) {
                now = now.plusSeconds(6);
                bar.accept(quarter / 4.0);
            }
        }
        return text.toString();
    }
}
