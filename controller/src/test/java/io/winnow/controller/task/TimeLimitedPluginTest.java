package io.winnow.controller.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.table.error.WinnowException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TimeLimitedPluginTest {
    private static final Plan NOTHING = new Plan(List.of(), List.of(), List.of());

    private record Generating(TaskGenerator generator) implements TaskPlugin {
        @Override
        public String taskType() {
            return "Slow";
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of();
        }

        @Override
        public TaskExecutor executor() {
            throw new UnsupportedOperationException();
        }
    }

    @Test
    void aHangingGeneratorTakesOneThreadAndWorksAgainOnceItReturns() {
        Semaphore permits = new Semaphore(0);
        AtomicInteger calls = new AtomicInteger();
        TaskGenerator generator = new TimeLimitedPlugin(
                        new Generating(request -> {
                            calls.incrementAndGet();
                            permits.acquireUninterruptibly();
                            return NOTHING;
                        }),
                        Duration.ofMillis(500))
                .generator();

        assertThatThrownBy(() -> generator.plan(null))
                .hasMessageContaining("generator of Slow did not answer within 500 milliseconds");
        assertThatThrownBy(() -> generator.plan(null)).hasMessageContaining("still hanging");
        assertThat(calls).hasValue(1);

        permits.release(100);
        await().ignoreExceptions().until(() -> generator.plan(null) == NOTHING);
    }

    @Test
    void whateverAGeneratorThrowsIsNamedAsItsFault() {
        TaskGenerator generator = new TimeLimitedPlugin(
                        new Generating(request -> {
                            throw new NoClassDefFoundError("missing/Library");
                        }),
                        Duration.ofMinutes(1))
                .generator();

        assertThatThrownBy(() -> generator.plan(null))
                .isInstanceOf(WinnowException.class)
                .hasMessageContainingAll("Slow", "missing/Library");
    }
}
