package io.winnow.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.Main;
import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import io.winnow.table.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.Arrays;
import java.util.stream.Stream;

/** The {@code winnow} command in this process, always aimed at one given controller. */
public record Cli(URI controller, byte[] input) {
    public record Result(int exitCode, String out, String err) {
        public Result ok() {
            return exits(0);
        }

        public Result exits(int expected) {
            assertThat(exitCode).as(toString()).isEqualTo(expected);
            return this;
        }

        /** Fails unless standard output is one JSON value and nothing else. */
        public JsonNode json() throws IOException {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(out);
        }

        /** The one line of a refusal. */
        public String error(int expectedExitCode) {
            assertThat(exits(expectedExitCode).out()).isEmpty();
            assertThat(err).startsWith("winnow: ").hasLineCount(1);
            return err;
        }
    }

    public Cli(URI controller) {
        this(controller, new byte[0]);
    }

    public Cli withInput(String text) {
        return new Cli(controller, text.getBytes(UTF_8));
    }

    /** @param command words that are split at spaces, and are followed by the arguments as they are */
    public Result run(String command, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exitCode = Main.run(
                new Surroundings(new ByteArrayInputStream(input), out, err, Display.Kind.PIPE, Clock.systemUTC()),
                Stream.of(command.split(" "), arguments, new Object[] {"--controller", controller})
                        .flatMap(Arrays::stream)
                        .map(Object::toString)
                        .toArray(String[]::new));
        return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }
}
