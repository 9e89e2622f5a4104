package io.winnow.controller.catalog;

import io.winnow.cluster.zk.Fence;
import io.winnow.cluster.zk.SharedValues;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import io.winnow.table.log.Recovery;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One term's logs, by raw table name. */
public final class Catalog {
    private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);

    private final DeepStore store;
    private final Pointers pointers;
    private final SharedValues shared;
    private final Fence fence;
    private final Clock clock;
    private final NavigableMap<String, TableLog> logs = new ConcurrentSkipListMap<>();
    private final Map<String, String> lastFailure = new ConcurrentHashMap<>();

    /** Only this term writes them, so they are read once, and again after a write that may have failed. */
    private volatile @Nullable ClusterControls controls;

    private @Nullable ClusterControls copied;

    @FunctionalInterface
    public interface LogJob {
        void run(TableLog log) throws IOException;
    }

    public Catalog(DeepStore store, Pointers pointers, SharedValues shared, Fence fence, Clock clock)
            throws IOException {
        this.shared = shared;
        this.fence = fence;
        this.store = store;
        this.pointers = pointers;
        this.clock = clock;
        pointers.names().forEach(this::open);
    }

    public Pointers pointers() {
        return pointers;
    }

    public Fence fence() {
        return fence;
    }

    public SharedValues shared() {
        return shared;
    }

    public ClusterControls controls() {
        ClusterControls known = controls;
        return known != null ? known : updateControls(UnaryOperator.identity());
    }

    /** Never waits for ZooKeeper. */
    public Optional<ClusterControls> knownControls() {
        return Optional.ofNullable(controls);
    }

    public synchronized ClusterControls updateControls(UnaryOperator<ClusterControls> change) {
        Optional<ClusterControls> stored = shared().read(ClusterControls.FORMAT);
        ClusterControls before = stored.orElse(ClusterControls.NONE);
        ClusterControls after = change.apply(before);
        if (!after.equals(before)) {
            controls = null;
            shared().write(ClusterControls.FORMAT, after);
        }
        controls = after;
        if (stored.isPresent() || !after.equals(before)) {
            keepCopy(after);
        }
        return after;
    }

    /** A full store must not keep an operator from stopping tasks. The next change, or the next term, tries again. */
    private void keepCopy(ClusterControls latest) {
        try {
            if (!latest.equals(copied)) {
                latest.copyTo(store);
                copied = latest;
            }
        } catch (IOException e) {
            LOG.warn(
                    "Cannot copy the cluster configs to the deep store, where bin/winnow recover looks: {}",
                    e.toString());
        }
    }

    /** Creating such a table again would start it empty, in a new folder. */
    void warnOfUnknownLogs() {
        try {
            Set<String> unknown = new TreeSet<>(Recovery.logFolders(store).keySet());
            unknown.removeAll(logs.keySet());
            if (!unknown.isEmpty()) {
                LOG.warn(
                        "ZooKeeper does not know these tables of the deep store: {}. See bin/winnow recover.", unknown);
            }
        } catch (IOException e) {
            LOG.debug("Cannot list the deep store", e);
        }
    }

    public Collection<TableLog> logs() {
        return Collections.unmodifiableCollection(logs.values());
    }

    public Optional<TableLog> find(String rawName) {
        return Optional.ofNullable(logs.get(rawName));
    }

    /** The eligible log of exactly this name, or else the only eligible one whose name differs in case alone. */
    public Optional<TableLog> findInAnyCase(String rawName, Predicate<TableLog> eligible) {
        List<TableLog> alike = logs().stream()
                .filter(log -> log.name().equalsIgnoreCase(rawName))
                .filter(eligible)
                .toList();
        return alike.stream()
                .filter(log -> alike.size() == 1 || log.name().equals(rawName))
                .findFirst();
    }

    /** @param tableName raw or suffixed */
    public TableLog log(String tableName) {
        return find(TableName.rawOf(tableName)).orElseThrow(() -> Tables.missing(tableName));
    }

    /** The random part keeps folders apart where file names ignore case, and when ZooKeeper's data was lost. */
    synchronized TableLog findOrCreate(String rawName) {
        return find(rawName).orElseGet(() -> {
            Pointer pointer = new Pointer(rawName + "-" + shortId(), 0, null);
            try {
                if (!pointers.compareAndSet(rawName, null, pointer)
                        && pointers.read(rawName).isEmpty()) {
                    throw new IOException("another controller has taken over");
                }
            } catch (IOException e) {
                throw new WinnowException(
                        ErrorCode.NOT_READY, "Cannot create " + rawName + ": " + e.getMessage() + ". Try again.", e);
            }
            return open(rawName);
        });
    }

    /**
     * Runs a job on every log, so that one damaged table does not hold up the others.
     *
     * @return the names of the logs on which it failed
     */
    public Set<String> forEachLog(String what, LogJob job) {
        Set<String> failed = new TreeSet<>();
        for (TableLog log : logs()) {
            String key = what + " " + log.name();
            try {
                job.run(log);
                lastFailure.remove(key);
            } catch (IOException | RuntimeException e) {
                failed.add(log.name());
                if (!Thread.currentThread().isInterrupted()
                        && !e.toString().equals(lastFailure.put(key, e.toString()))) {
                    LOG.warn("Cannot {}: {}", key, e.getMessage(), e instanceof WinnowException ? null : e);
                }
            }
        }
        return failed;
    }

    /** The states of the logs that can be loaded. */
    public List<LogState> states() {
        List<LogState> states = new ArrayList<>();
        forEachLog("load", log -> states.add(log.state()));
        return states;
    }

    static String shortId() {
        return HexFormat.of().toHexDigits(Ambient.newId().getLeastSignificantBits(), 12);
    }

    private TableLog open(String rawName) {
        return logs.computeIfAbsent(rawName, name -> new TableLog(name, store, pointers, clock));
    }
}
