package io.winnow.cli.text;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** Text, and below it a block of progress lines. A terminal redraws the block; a pipe gets each new step. */
public final class Display implements AutoCloseable {
    private static final String ERASE_LINE_ABOVE = "\u001B[A\u001B[2K";

    private final PrintWriter out;
    private final Kind kind;
    private List<Line> block = List.of();
    private boolean closed;

    public enum Kind {
        TERMINAL,
        PIPE
    }

    /** @param step what the text says, without the figures that change within the step */
    public record Line(String step, String text) {
        boolean isSameStep(Line other) {
            return step.equals(other.step);
        }
    }

    public Display(PrintWriter out, Kind kind) {
        this.out = out;
        this.kind = kind;
    }

    /** Prints a line that stays, and leaves the progress above it as it is. */
    public synchronized void say(String format, Object... arguments) {
        keepProgress();
        print(String.format(Locale.ROOT, format, arguments) + "\n");
    }

    public synchronized void progress(List<Line> lines) {
        if (lines.equals(block)) {
            return;
        }
        StringBuilder text = new StringBuilder(kind == Kind.TERMINAL ? ERASE_LINE_ABOVE.repeat(block.size()) : "");
        lines.stream()
                .filter(line -> kind == Kind.TERMINAL || block.stream().noneMatch(line::isSameStep))
                .forEach(line -> text.append(line.text()).append('\n'));
        print(text.toString());
        block = List.copyOf(lines);
    }

    /** The next progress starts a new block. */
    public synchronized void keepProgress() {
        block = List.of();
    }

    private void print(String text) {
        if (!closed) {
            out.print(text);
            out.flush();
        }
    }

    /** Whatever is shown from now on is left out. */
    @Override
    public synchronized void close() {
        closed = true;
    }
}
