package io.winnow.cli;

import io.winnow.cluster.Loop;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sun.misc.Signal;

/** Runs a role until the process is told to end, and then stops it in order, within a limit. */
final class Foreground {
    private static final Logger LOG = LoggerFactory.getLogger(Foreground.class);

    /** Within the 30 s that supervisors commonly allow before they kill. */
    private static final Duration STOP_LIMIT = Duration.ofSeconds(25);

    /** A start that takes longer than this is waiting for another role, and has no work to lose. */
    private static final Duration START_WAIT = Duration.ofSeconds(5);

    /** @param banner printed once the role is ready */
    record Running(Runnable stop, String banner) {}

    @FunctionalInterface
    interface Role {
        Running start() throws IOException;
    }

    private Foreground() {}

    /** Returns the exit code. */
    static int run(Role role) throws IOException, InterruptedException {
        CountDownLatch told = new CountDownLatch(1);
        CountDownLatch started = new CountDownLatch(1);
        // A shutdown hook cannot choose the exit code, except by a halt that skips the other hooks.
        for (String name : List.of("TERM", "INT", "HUP")) {
            Signal.handle(new Signal(name), signal -> told.countDown());
        }
        Loop.threads("Limiting the stop")
                .newThread(() -> limitStop(told, started))
                .start();

        Running running = role.start();
        started.countDown();
        System.out.println(running.banner());
        told.await();
        LOG.info("Stopping");
        Logs.silenceLibraries();
        running.stop().run();
        LOG.info("Stopped");
        return ExitCode.OK;
    }

    private static void limitStop(CountDownLatch told, CountDownLatch started) {
        try {
            told.await();
            long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
            if (!started.await(START_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.info("Stopped before it was ready");
                System.exit(ExitCode.OK);
            }
            TimeUnit.NANOSECONDS.sleep(deadline - System.nanoTime());
            LOG.error("The stop did not end within {} s, and is cut short", STOP_LIMIT.toSeconds());
            Runtime.getRuntime().halt(ExitCode.FAILED);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
