package io.winnow.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Changes to {@code logback.xml}'s levels. With {@code -Dwinnow.log.level} the user has chosen, and none is made. */
final class Logs {
    private static final String OURS = "io.winnow";

    private Logs() {}

    /** Jersey and Grizzly log through {@code java.util.logging}. */
    static void captureJavaLogging() {
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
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
