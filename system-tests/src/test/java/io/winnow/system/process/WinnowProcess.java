package io.winnow.system.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run of the {@code winnow} command. Both of its output streams go to the log. */
record WinnowProcess(Process process, Path log) {
    private static final Pattern BANNER = Pattern.compile("is ready at ([^\\s,]+)[\\s,]");
    private static final int EXIT_WAIT_MINUTES = 4;

    String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Warnings and errors in the log. */
    List<String> complaints() {
        return output().lines()
                .filter(line -> line.matches("\\S+ (WARN|ERROR) .*|Exception in thread .*"))
                .toList();
    }

    Matcher awaitOutput(Pattern pattern) {
        Api.waitFor(log.getFileName() + " to show " + pattern)
                .until(() -> !process.isAlive() || pattern.matcher(output()).find());
        Matcher matcher = pattern.matcher(output());
        assertThat(matcher.find()).as("%s shows %s", log.getFileName(), pattern).isTrue();
        return matcher;
    }

    /** Where it listens, once it is ready. */
    String address() {
        return awaitOutput(BANNER).group(1);
    }

    Api api() {
        Api api = new Api(URI.create(address()));
        api.awaitHealthy();
        return api;
    }

    int exitCode() throws InterruptedException {
        assertThat(process.waitFor(EXIT_WAIT_MINUTES, TimeUnit.MINUTES))
                .as("%s has ended", log.getFileName())
                .isTrue();
        return process.exitValue();
    }

    /** SIGTERM. */
    void stop() throws InterruptedException {
        process.destroy();
        exitCode();
    }

    /** SIGKILL. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }
}
