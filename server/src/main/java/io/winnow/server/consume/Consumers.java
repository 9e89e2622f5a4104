package io.winnow.server.consume;

import io.winnow.cluster.Loop;
import io.winnow.cluster.Scratch;
import io.winnow.cluster.helix.StreamResource;
import io.winnow.cluster.http.Leader;
import io.winnow.cluster.http.Transport;
import io.winnow.stream.KafkaTopic;
import io.winnow.stream.TableConsumer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread for each table, so that a silent broker holds up only its own. */
public final class Consumers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Consumers.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(5);
    private static final Duration AFTER_FAULT = Duration.ofSeconds(5);

    private record Running(Set<Integer> partitions, Thread thread, AtomicBoolean stopped) {
        void stop() {
            stopped.set(true);
            thread.interrupt();
        }
    }

    private final String instanceId;
    private final Transport transport;
    private final Supplier<Leader> leader;
    private final Path scratch;
    private final Map<StreamResource, Running> running = new HashMap<>();
    private boolean closed;

    public Consumers(String instanceId, Transport transport, Supplier<Leader> leader, Path scratch) {
        this.instanceId = instanceId;
        this.transport = transport;
        this.leader = leader;
        this.scratch = scratch;
    }

    synchronized void add(StreamResource stream, int partition) {
        Running known = running.get(stream);
        if (known != null) {
            known.partitions().add(partition);
        } else if (!closed) {
            Set<Integer> partitions = new ConcurrentSkipListSet<>(Set.of(partition));
            AtomicBoolean stopped = new AtomicBoolean();
            Thread thread =
                    Loop.threads("Consuming " + stream.table()).newThread(() -> run(stream, partitions, stopped));
            running.put(stream, new Running(partitions, thread, stopped));
            thread.start();
        }
    }

    /** It need not wait for the consumer, since of two that read one partition only one can commit a message. */
    synchronized void remove(StreamResource stream, int partition) {
        Running known = running.get(stream);
        if (known != null
                && known.partitions().remove(partition)
                && known.partitions().isEmpty()) {
            running.remove(stream);
            known.stop();
        }
    }

    private void run(StreamResource stream, Set<Integer> partitions, AtomicBoolean stopped) {
        try {
            while (!stopped.get()) {
                try {
                    consume(stream, partitions, stopped);
                } catch (IOException | RuntimeException | Error e) {
                    if (!stopped.get()) {
                        LOG.warn("The consumer of {} failed, and starts again", stream.table(), e);
                        Thread.sleep(AFTER_FAULT.toMillis());
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void consume(StreamResource stream, Set<Integer> partitions, AtomicBoolean stopped)
            throws IOException, InterruptedException {
        try (Scratch folder = Scratch.under(scratch);
                TableConsumer consumer = new TableConsumer(
                        new TableConsumer.Identity(stream.table(), stream.tableId(), instanceId),
                        new TableConsumer.Surroundings(
                                new ControllerLedger(transport, leader, folder.path()),
                                KafkaTopic::new,
                                folder.path(),
                                Clock.systemUTC()))) {
            while (!stopped.get()) {
                Thread.sleep(consumer.step(Set.copyOf(partitions)).toMillis());
            }
        }
    }

    @Override
    public void close() {
        List<Running> all;
        synchronized (this) {
            closed = true;
            all = List.copyOf(running.values());
            running.clear();
        }
        all.forEach(Running::stop);
        long deadline = System.nanoTime() + STOP_WAIT.toNanos();
        try {
            for (Running one : all) {
                TimeUnit.NANOSECONDS.timedJoin(one.thread(), deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
