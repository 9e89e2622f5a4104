package io.winnow.controller.catalog;

import io.winnow.table.commit.Change;
import io.winnow.table.commit.ControlSteps;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.commit.ReplaceSteps;
import io.winnow.table.log.Findings;
import io.winnow.table.log.LogRepair;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.sweep.DormantLogs;
import io.winnow.table.sweep.ManifestCompaction;
import io.winnow.table.sweep.SweepPlanner;
import io.winnow.table.sweep.Sweeper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The leader's periodic chores on every table. */
public record Housekeeping(DeepStore store, SweepPlanner planner, DormantLogs dormant) {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);

    public Housekeeping(DeepStore store, SweepPlanner planner) {
        this(store, planner, new DormantLogs());
    }

    public void sweep(Catalog catalog) {
        catalog.forEachLog("sweep", log -> sweep(catalog, log));
    }

    /** Sweeps take turns, since one may be asked for while the periodic one runs. */
    public synchronized void sweep(Catalog catalog, TableLog log) throws IOException {
        int deleted = dormant.sweepUnlessDormant(sweeper(catalog), log);
        if (deleted > 0) {
            LOG.debug("Deleted {} unused files of {}", deleted, log.name());
        }
    }

    public synchronized ManifestCompaction.Report compactManifest(Catalog catalog, TableLog log) throws IOException {
        return new ManifestCompaction(sweeper(catalog)).run(log);
    }

    public synchronized void repairLog(Catalog catalog, TableLog log, Findings findings) throws IOException {
        // A commit that is under way has yet to write its second copy, and this waits for it.
        Pointer pointer = catalog.pointers().read(log.name()).orElseThrow();
        log.commit((state, now) -> List.of());
        Findings inLog = new Findings(findings.repaired(), new ArrayList<>());
        new LogRepair(store, inLog).run(pointer);
        if (!inLog.problems().isEmpty()) {
            // This leader has the whole state. Two new manifests leave nothing before them needed.
            LOG.warn("Writing the log of {} anew: {}", log.name(), inLog.problems());
            for (int manifests = 0; manifests < 2; manifests++) {
                log.commit((state, now) -> List.of(new Change.Sweep(state.floor(), List.of(), List.of(), List.of())));
                log.writeManifest();
            }
            findings.repaired().add(log.state().layout().manifestFolder());
        }
    }

    public ManifestCompaction.Report previewCompaction(Catalog catalog, TableLog log) throws IOException {
        return new ManifestCompaction(sweeper(catalog)).dryRun(log);
    }

    private Sweeper sweeper(Catalog catalog) {
        return new Sweeper(store, catalog.pointers(), planner);
    }

    public void applyRetention(Catalog catalog) {
        catalog.forEachLog(
                "apply retention to",
                log -> log.state().tables().values().forEach(table -> applyRetention(log, table)));
    }

    /** Abandoned replacements go first, since retention spares the segments that they claim. */
    public void applyRetention(TableLog log, TableState table) {
        for (Change change : log.commit(new ReplaceSteps(TableRef.of(table)).revertAbandoned())
                .changes()) {
            if (change instanceof Change.Revert revert) {
                LOG.warn("Reverted lineage entry {} of {}, which was never ended", revert.entryId(), table.name());
            }
        }
        for (Change change :
                log.commit(DropSegments.pastRetention(TableRef.of(table))).changes()) {
            if (change instanceof Change.Drop drop) {
                LOG.info(
                        "Dropped {} segments of {} that are past its retention",
                        drop.segments().size(),
                        table.name());
            }
        }
    }

    /** A restart often comes with the fix. */
    public void replayDeadLetters(Catalog catalog) {
        catalog.forEachLog("replay the dead letters of", log -> {
            for (TableState table : log.state().tables().values()) {
                for (String taskType : table.upkeep().controls().keySet()) {
                    log.commit(new ControlSteps(TableRef.of(table), taskType)
                            .replay((segment, held) -> held.isDeadLetter()));
                }
            }
        });
    }
}
