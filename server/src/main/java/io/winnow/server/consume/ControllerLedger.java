package io.winnow.server.consume;

import io.winnow.cluster.http.Calls;
import io.winnow.cluster.http.Leader;
import io.winnow.cluster.http.Transport;
import io.winnow.stream.Ledger;
import io.winnow.stream.StreamBatch;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;

/** A table's log, by way of the leading controller. */
final class ControllerLedger implements Ledger {
    private final Supplier<Leader> leader;
    private final Calls calls;
    private final Path folder;

    /** @param folder scratch space */
    ControllerLedger(Transport transport, Supplier<Leader> leader, Path folder) {
        this.leader = leader;
        this.calls = new Calls(transport, Duration.ofSeconds(30), leader);
        this.folder = folder;
    }

    @Override
    public Assignment sync(Report report) {
        return calls.post(uri("sync"), report, Assignment.class);
    }

    @Override
    public void found(Finding finding) {
        calls.post(uri("found"), finding);
    }

    @Override
    public void commit(StreamBatch batch) throws IOException {
        Path archive = folder.resolve("batch.zip");
        try {
            batch.writeTo(archive);
            calls.upload(uri("commit"), archive);
        } finally {
            Files.deleteIfExists(archive);
        }
    }

    private URI uri(String step) {
        return Calls.uri(leader.get().url(), "/internal/streams/" + step);
    }
}
