package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompletionCommandTest {
    /** What Bash does at a tab: it calls the function that is registered for the command, and offers COMPREPLY. */
    private static final String PRESS_TAB = """
            source ./script
            COMP_LINE=$1
            read -r -a COMP_WORDS <<<"$1"
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            [[ $(complete -p winnow) =~ -F\\ ([^ ]+) ]] || exit 1
            "${BASH_REMATCH[1]}"
            printf '%s\\n' "${COMPREPLY[@]}"
            """;

    @TempDir
    Path folder;

    @Test
    void bashCompletesCommandsOptionsAndFiles() throws Exception {
        try (OutputStream out = Files.newOutputStream(folder.resolve("script"))) {
            Surroundings surroundings = new Surroundings(
                    InputStream.nullInputStream(), out, System.err, Display.Kind.PIPE, Clock.systemUTC());
            assertThat(Main.run(surroundings, "completion")).isZero();
        }
        Files.createFile(folder.resolve("own.properties"));

        assertThat(offers("winnow ta")).containsExactlyInAnyOrder("tables", "tasks");
        assertThat(offers("bin/winnow tasks su")).containsExactly("suspend");
        assertThat(offers("winnow tables create --sch")).containsExactly("--schema");
        assertThat(offers("winnow minion -c ow")).containsExactly("own.properties");
    }

    private List<String> offers(String line) throws IOException, InterruptedException {
        // Outside a real completion, the script's compopt complains on standard error.
        Process bash = new ProcessBuilder("bash", "-c", PRESS_TAB, "bash", line)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String output = new String(bash.getInputStream().readAllBytes(), UTF_8);
        assertThat(bash.waitFor()).isZero();
        return output.lines().toList();
    }
}
