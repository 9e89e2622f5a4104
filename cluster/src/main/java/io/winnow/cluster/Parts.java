package io.winnow.cluster;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The parts of a role. They close in the reverse of the order in which they started, whatever fails. */
public final class Parts implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Parts.class);

    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    @FunctionalInterface
    public interface Assembly<T> {
        T assemble(Parts parts) throws IOException;
    }

    /** Closes whatever has started if the rest cannot. */
    public static <T> T start(Assembly<T> assembly) throws IOException {
        Parts parts = new Parts();
        try {
            return assembly.assemble(parts);
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    public synchronized <T extends AutoCloseable> T add(T part) {
        started.push(part);
        return part;
    }

    public void onClose(AutoCloseable action) {
        add(action);
    }

    @Override
    public synchronized void close() {
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Exception e) {
                LOG.warn("A part did not stop cleanly", e);
            }
        }
    }
}
