package io.winnow.controller.task;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.Loop;
import io.winnow.cluster.Plugins;
import io.winnow.controller.policy.Periods;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A plugin whose code the controller does not wait for without end. While a call that ran out of time is still going,
 * further calls fail at once, so a plugin that hangs cannot take one thread after another.
 */
public final class TimeLimitedPlugin implements TaskPlugin {
    private static final Duration LIMIT = Duration.ofMinutes(1);

    private final TaskPlugin plugin;
    private final Duration limit;
    private final Set<Thread> overdue = ConcurrentHashMap.newKeySet();

    TimeLimitedPlugin(TaskPlugin plugin, Duration limit) {
        this.plugin = plugin;
        this.limit = limit;
    }

    public static Plugins all(Plugins plugins) {
        return new Plugins(plugins.types().stream()
                        .map(type -> new TimeLimitedPlugin(plugins.get(type), LIMIT))
                        .toList())
                .withPurgers(plugins.purgers());
    }

    @Override
    public String taskType() {
        return plugin.taskType();
    }

    @Override
    public List<Setting<?>> settings() {
        return plugin.settings();
    }

    @Override
    public void validate(TableInfo table, TaskSettings settings) {
        call("validation", () -> {
            plugin.validate(table, settings);
            return true;
        });
    }

    @Override
    public List<String> warnings(TableInfo table, TaskSettings settings) {
        return call("validation", () -> List.copyOf(plugin.warnings(table, settings)));
    }

    @Override
    public TaskGenerator generator() {
        return request ->
                call("generator", () -> requireNonNull(plugin.generator().plan(request), "It returned no plan"));
    }

    @Override
    public TaskExecutor executor() {
        return plugin.executor();
    }

    private <T> T call(String what, Callable<T> code) {
        overdue.removeIf(thread -> !thread.isAlive());
        if (!overdue.isEmpty()) {
            throw fault(
                    what,
                    "cannot run, since an earlier call is still hanging. Fix the plugin, and restart the controller",
                    null);
        }
        FutureTask<T> result = new FutureTask<>(code);
        Thread thread = Loop.threads(taskType() + " " + what).newThread(result);
        thread.start();
        try {
            return result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            overdue.add(thread);
            throw fault(what, "did not answer within " + Periods.inWords(limit) + ". Fix the plugin", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof InvalidSettingException refusal
                    ? refusal
                    : fault(what, "failed: " + e.getCause(), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WinnowException(ErrorCode.NOT_READY, "The controller is stopping.", e);
        } finally {
            result.cancel(true);
        }
    }

    private WinnowException fault(String what, String how, @Nullable Throwable cause) {
        return new WinnowException(
                ErrorCode.PLUGIN_FAULT, "The " + what + " of " + taskType() + " " + how + ".", cause);
    }
}
