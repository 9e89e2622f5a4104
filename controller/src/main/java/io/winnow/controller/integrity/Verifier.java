package io.winnow.controller.integrity;

import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Housekeeping;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.rows.PinnedRead;
import io.winnow.controller.rows.Reads;
import io.winnow.query.Content;
import io.winnow.query.QueryException;
import io.winnow.table.config.TableName;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Findings;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a whole table while writes go on: first its files, which it repairs where it can, and then its rows. */
public record Verifier(Repairs repairs, Reads reads, Housekeeping housekeeping) {
    /**
     * @param rows the visible ones; null, as is the digest, if they could not be read
     * @param digest of those rows in any order, which no merge changes
     * @param repaired keys in the deep store
     */
    public record Report(
            String tableName,
            long version,
            boolean sound,
            int segments,
            @Nullable Long rows,
            @Nullable String digest,
            List<String> repaired,
            List<String> problems) {}

    public Report verify(Catalog catalog, TableLog log, TableName name) throws IOException {
        Findings findings = checkFiles(catalog, log, name);
        try (PinnedRead read = reads.open(log, name.toString(), null)) {
            TableState table = Tables.one(read.pin().state(), name.toString(), null);
            RowCheck check = new RowCheck(repairs, read, table, findings);
            check.compareReplicas();
            return report(read.pin().state(), name, findings, check.readRows());
        } catch (WinnowException | QueryException e) {
            findings.problems().add("The rows were not checked. " + e.getMessage());
            return report(log.state(), name, findings, null);
        }
    }

    public Findings checkFiles(Catalog catalog, TableLog log, TableName name) throws IOException {
        Findings findings = new Findings();
        try (Pin pin = log.pin()) {
            housekeeping.repairLog(catalog, log, findings);
            new FileCheck(repairs, log, Tables.one(pin.state(), name.toString(), null), findings).run();
        }
        return findings;
    }

    private static Report report(LogState state, TableName name, Findings findings, Content.@Nullable Digest digest) {
        return new Report(
                name.toString(),
                state.version(),
                findings.problems().isEmpty(),
                Tables.one(state, name.toString(), null).segments().size(),
                digest == null ? null : digest.rows(),
                digest == null ? null : digest.hex(),
                findings.repaired(),
                findings.problems());
    }
}
