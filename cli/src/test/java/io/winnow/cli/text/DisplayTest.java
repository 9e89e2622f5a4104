package io.winnow.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class DisplayTest {
    @Test
    void aPipeGetsEachStepOnce() {
        assertThat(shownOn(Display.Kind.PIPE)).isEqualTo("read 1%\nwrite 3%\nend\nread 4%\n");
    }

    @Test
    void aTerminalErasesOnlyTheProgressThatItReplaces() {
        assertThat(shownOn(Display.Kind.TERMINAL).replace("\u001B[A\u001B[2K", "<"))
                .isEqualTo("read 1%\n<read 2%\n<write 3%\nend\nread 4%\n");
    }

    private static String shownOn(Display.Kind kind) {
        StringWriter text = new StringWriter();
        Display display = new Display(new PrintWriter(text), kind);
        display.progress(List.of(new Display.Line("read", "read 1%")));
        display.progress(List.of(new Display.Line("read", "read 2%")));
        display.progress(List.of(new Display.Line("write", "write 3%")));
        display.say("end");
        display.progress(List.of(new Display.Line("read", "read 4%")));
        display.close();
        display.say("too late");
        return text.toString();
    }
}
