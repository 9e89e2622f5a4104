package io.winnow.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.core.status.Status;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** The process's log. With {@code -Dwinnow.log.level} the user has chosen the levels, and none is changed here. */
final class Logs {
    private static final String OURS = "io.winnow";

    private Logs() {}

    /** Sends everything through the one log, masked. Jersey, Grizzly and plugins use {@code java.util.logging}. */
    static void start() {
        MaskingEncoder.install(context());
        OutOfMemoryExit.install(context());
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) -> context().getLogger(OURS).error("The thread {} died", thread.getName(), failure));
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
    }

    /** Logback goes on after an error in its config, often with nowhere to write. */
    static Optional<String> configError() {
        return context().getStatusManager().getCopyOfStatusList().stream()
                .filter(status -> status.getLevel() == Status.ERROR)
                .map(Status::getMessage)
                .findFirst();
    }

    static void warningsOnly() {
        set(OURS, Level.WARN);
    }

    /** Helix and ZooKeeper report the threads and connections that an orderly stop ends as errors. */
    static void silenceLibraries() {
        for (Logger logger : context().getLoggerList()) {
            if (logger.getLevel() != null && !logger.getName().startsWith(OURS)) {
                set(logger.getName(), Level.OFF);
            }
        }
    }

    static void silenceAll() {
        silenceLibraries();
        set(OURS, Level.OFF);
    }

    private static void set(String logger, Level level) {
        if (System.getProperty("winnow.log.level") == null) {
            context().getLogger(logger).setLevel(level);
        }
    }

    private static LoggerContext context() {
        return (LoggerContext) LoggerFactory.getILoggerFactory();
    }
}
