package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.joran.spi.JoranException;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogsTest {
    private final LoggerContext context = new LoggerContext();
    private final Logger log = context.getLogger("any");

    @Test
    void aUsersOwnConfigIsMaskedWithItsStackTracesAndAfterAReload(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("own.log");
        context.setMDCAdapter(new LogbackMDCAdapter());
        configure(file);
        MaskingEncoder.install(context);

        log.info(
                "größe password={}", "hunter2", new IOException("a", new IOException("No route to x://me:hunter2@db")));
        configure(file);
        log.info("token=hunter2");
        context.stop();

        assertThat(Files.readString(file))
                .contains(
                        "größe password=*****",
                        "Caused by: java.io.IOException: No route to x://*****@db",
                        "token=*****")
                .doesNotContain("hunter2");
    }

    @Test
    void onlyAnOutOfMemoryErrorThatNothingRecoveredFromEndsTheProcess() {
        AtomicInteger exits = new AtomicInteger();
        context.addTurboFilter(new OutOfMemoryExit(exits::incrementAndGet));
        log.setLevel(Level.OFF);

        log.warn("refused", new WinnowException(ErrorCode.TOO_LARGE, "A page is too large", new OutOfMemoryError()));
        log.warn("failed", new IOException());
        assertThat(exits).hasValue(0);

        log.warn("failed", new OutOfMemoryError());
        log.warn("{} failed", "a loop", new IllegalStateException(new OutOfMemoryError()));
        assertThat(exits).hasValue(2);
    }

    private void configure(Path file) throws JoranException {
        context.reset();
        JoranConfigurator configurator = new JoranConfigurator();
        configurator.setContext(context);
        configurator.doConfigure(new ByteArrayInputStream("""
                <configuration>
                  <appender name="file" class="ch.qos.logback.core.FileAppender">
                    <file>%s</file>
                    <encoder><pattern>%%msg%%n</pattern><charset>UTF-8</charset></encoder>
                  </appender>
                  <appender name="async" class="ch.qos.logback.classic.AsyncAppender">
                    <maxFlushTime>0</maxFlushTime>
                    <appender-ref ref="file"/>
                  </appender>
                  <root level="INFO"><appender-ref ref="async"/></root>
                </configuration>""".formatted(file).getBytes(UTF_8)));
    }
}
