package io.winnow.controller.task;

import static java.util.Objects.requireNonNullElse;

import io.winnow.controller.policy.Backlog;
import io.winnow.spi.plan.Watermark;
import io.winnow.table.config.TableName;
import io.winnow.table.secret.Secrets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The latest generator runs on this controller. A new leader starts with none. */
public final class GeneratorRuns {
    private static final int KEPT = 5;

    public record Key(TableName table, String taskType) {}

    /**
     * @param successes newest first
     * @param backlog by the latest plan, as are the watermarks
     */
    public record Record(
            List<Instant> successes,
            SortedMap<Instant, String> errors,
            boolean lastFailed,
            Backlog backlog,
            List<Watermark> watermarks) {
        static final Record NONE = new Record(List.of(), new TreeMap<>(), false, Backlog.NONE, List.of());
    }

    private final Map<Key, Record> records = new ConcurrentHashMap<>();
    private final Map<Key, Instant> lastFirings = new ConcurrentHashMap<>();
    private final AtomicLong firings = new AtomicLong();

    /** How often any schedule has fired. */
    public long firings() {
        return firings.get();
    }

    public Optional<Instant> lastFiring(TableName table, String taskType) {
        return Optional.ofNullable(lastFirings.get(new Key(table, taskType)));
    }

    void fired(Key key, Instant at) {
        firings.incrementAndGet();
        lastFirings.put(key, at);
    }

    public Optional<Record> find(TableName table, String taskType) {
        return Optional.ofNullable(records.get(new Key(table, taskType)));
    }

    void succeeded(Key key, Instant at, Backlog backlog, List<Watermark> watermarks) {
        records.compute(key, (same, known) -> {
            Record before = requireNonNullElse(known, Record.NONE);
            return new Record(
                    Stream.concat(Stream.of(at), before.successes().stream())
                            .limit(KEPT)
                            .toList(),
                    before.errors(),
                    false,
                    backlog,
                    watermarks);
        });
    }

    void failed(Key key, Instant at, String error) {
        records.compute(key, (same, known) -> {
            Record before = requireNonNullElse(known, Record.NONE);
            TreeMap<Instant, String> errors = new TreeMap<>(before.errors());
            errors.put(at, Secrets.mask(error));
            if (errors.size() > KEPT) {
                errors.pollFirstEntry();
            }
            return new Record(before.successes(), errors, true, before.backlog(), before.watermarks());
        });
    }
}
