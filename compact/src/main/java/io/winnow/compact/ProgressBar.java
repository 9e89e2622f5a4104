package io.winnow.compact;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.DoubleConsumer;

/** Shows how far a compaction has come. A terminal gets one line that is redrawn; a pipe gets a line now and then. */
public final class ProgressBar implements DoubleConsumer, AutoCloseable {
    private static final String ERASE_LINE = "\r\u001B[2K";
    private static final int WIDTH = 30;

    private final PrintWriter out;
    private final Style style;
    private final InstantSource clock;
    private final Instant start;
    private Instant shown;
    private boolean drawn;

    public enum Style {
        TERMINAL(Duration.ofMillis(100)),
        PIPE(Duration.ofSeconds(10));

        private final long pauseMillis;

        Style(Duration pause) {
            this.pauseMillis = pause.toMillis();
        }
    }

    public ProgressBar(PrintWriter out, Style style, InstantSource clock) {
        this.out = out;
        this.style = style;
        this.clock = clock;
        this.start = clock.instant();
        this.shown = start;
    }

    @Override
    public synchronized void accept(double fraction) {
        Instant now = clock.instant();
        if (fraction <= 0 || Duration.between(shown, now).toMillis() < style.pauseMillis) {
            return;
        }
        shown = now;
        long secondsLeft = (long) Math.ceil(Duration.between(start, now).toMillis() * (1 - fraction) / fraction / 1000);
        String text = (int) (fraction * 100) + "% done, about "
                + (secondsLeft < 120 ? secondsLeft + " s" : secondsLeft / 60 + " min") + " left";
        if (style == Style.TERMINAL) {
            int filled = (int) (fraction * WIDTH);
            out.print(ERASE_LINE + "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + text);
            drawn = true;
        } else {
            out.print(text + "\n");
        }
        out.flush();
    }

    @Override
    public synchronized void close() {
        if (drawn) {
            out.print(ERASE_LINE);
            out.flush();
            drawn = false;
        }
    }
}
