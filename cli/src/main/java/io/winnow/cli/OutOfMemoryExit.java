package io.winnow.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import io.winnow.table.error.WinnowException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;

/**
 * Ends the process on an {@link OutOfMemoryError} that nothing recovered from. Every catch-all, Winnow's or a
 * library's, logs what it caught, so the log is the one place that sees them, at any level.
 *
 * <p>The JVM's own switch is not used for a process that takes uploads: a damaged Parquet page can ask for gigabytes,
 * and must end only its request.
 */
final class OutOfMemoryExit extends TurboFilter {
    private static final int MAX_CAUSES = 20;

    /** Made while there is still memory. */
    private final byte[] lastWords = "winnow: Out of memory. Raise -Xmx in JAVA_OPTS.\n".getBytes(US_ASCII);

    private final Runnable exit;

    OutOfMemoryExit(Runnable exit) {
        this.exit = exit;
    }

    /** A reload of the log config removes every filter. */
    static void install(LoggerContext context) {
        OutOfMemoryExit filter = new OutOfMemoryExit(() -> Runtime.getRuntime().halt(ExitCode.OUT_OF_MEMORY));
        context.addTurboFilter(filter);
        context.addConfigurationEventListener(
                event -> context.getTurboFilterList().addIfAbsent(filter));
    }

    @Override
    public FilterReply decide(
            @Nullable Marker marker,
            Logger logger,
            Level level,
            @Nullable String format,
            @Nullable Object @Nullable [] arguments,
            @Nullable Throwable failure) {
        Object last = arguments == null || arguments.length == 0 ? null : arguments[arguments.length - 1];
        Throwable cause = last instanceof Throwable trailing ? trailing : failure;
        for (int depth = 0; depth < MAX_CAUSES && cause != null && !(cause instanceof WinnowException); depth++) {
            if (cause instanceof OutOfMemoryError) {
                System.err.write(lastWords, 0, lastWords.length);
                exit.run();
            }
            cause = cause.getCause();
        }
        return FilterReply.NEUTRAL;
    }
}
