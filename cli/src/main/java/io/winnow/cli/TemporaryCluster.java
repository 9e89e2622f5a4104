package io.winnow.cli;

import io.winnow.cluster.Parts;
import io.winnow.cluster.Scratch;
import io.winnow.controller.ControllerSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Map;

/** A cluster on a free port, whose data is deleted on closing. A close waits for a start, so it leaves nothing behind. */
final class TemporaryCluster implements AutoCloseable {
    private final Parts parts = new Parts();
    private boolean closed;

    synchronized URI start() throws IOException {
        if (closed) {
            throw new InterruptedIOException("Stopped before the cluster started");
        }
        Scratch folder = parts.add(new Scratch(Files.createTempDirectory("winnow-demo-")));
        LocalCluster cluster =
                parts.add(LocalCluster.start(folder.path(), Map.of(ControllerSettings.PORT.key(), "0"), 1, 1));
        return cluster.url();
    }

    @Override
    public synchronized void close() {
        closed = true;
        // Work that is cut off would complain, about data that is about to be deleted.
        Logs.silenceAll();
        parts.close();
    }
}
