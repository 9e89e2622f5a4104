package io.winnow.controller.sql;

import io.winnow.cluster.Loop;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Scratch;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.rows.PinnedRead;
import io.winnow.controller.rows.Reads;
import io.winnow.query.SegmentView;
import io.winnow.query.sql.Messages;
import io.winnow.query.sql.QueryOptions;
import io.winnow.query.sql.SqlError;
import io.winnow.query.sql.SqlException;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Segment;
import io.winnow.table.store.InParallel;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers SQL from one version of each table. The SQL itself is parsed and run in another process. */
public final class Queries implements AutoCloseable {
    private static final int FETCHERS = 8;

    private final Reads reads;
    private final Path scratch;
    private final Clock clock;
    private final Workers workers;
    private final CheckedFiles files;
    private final Loop eviction;

    public Queries(QuerySettings settings, Reads reads, Path scratch, Clock clock) {
        this.reads = reads;
        this.scratch = scratch;
        this.clock = clock;
        this.workers = new Workers(settings, scratch);
        this.files = new CheckedFiles(settings.cacheBytes(), clock);
        this.eviction = Loop.start("Deleting idle copies", Duration.ofMinutes(1), files::evictIdle);
    }

    Scratch newFolder() throws IOException {
        return Scratch.under(scratch);
    }

    /** @param rows a new file for the result */
    SqlAnswer answer(Catalog catalog, String sql, String requestOptions, Path rows) throws IOException {
        try (Workers.Lease lease = workers.lease();
                Parts pins = new Parts();
                CheckedFiles.Use use = files.new Use()) {
            try {
                Messages.Parsed parsed = lease.process().parse(sql, clock.instant());
                QueryOptions options = QueryOptions.of(QueryOptions.split(requestOptions, ';'), parsed.options());
                options.timeout().ifPresent(lease::shortenTo);
                List<TableNames.Named> names = TableNames.resolve(parsed, catalog);
                Map<TableLog, PinnedRead> versions = new HashMap<>();
                List<Scan> scans = new ArrayList<>();
                List<Messages.Table> tables = new ArrayList<>();
                for (TableNames.Named name : names) {
                    PinnedRead read = versions.computeIfAbsent(name.log(), log -> pins.add(open(log, names)));
                    Scan scan = Scan.of(name, read, options.skipUpsert(), lease.process());
                    scans.add(scan);
                    tables.add(new Messages.Table(name.spelt(), scan.fields(), fetch(scan, read, use, lease)));
                }
                return SqlAnswer.of(lease.process().run(tables, rows), rows, scans, options, lease.elapsed());
            } catch (SqlException e) {
                return failure(e, lease);
            } catch (WinnowException e) {
                return failure(asSqlError(e), lease);
            }
        }
    }

    private static SqlException asSqlError(WinnowException failure) {
        return new SqlException(
                switch (failure.code()) {
                    case NOT_FOUND -> SqlError.NO_TABLE;
                    case DAMAGED_STORE -> SqlError.SEGMENT_MISSING;
                    default -> throw failure;
                },
                String.valueOf(failure.getMessage()));
    }

    /** A process that was ended for taking too long only seems to have failed. */
    private static SqlAnswer failure(SqlException failure, Workers.Lease lease) {
        try {
            lease.checkTime();
            return SqlAnswer.of(failure, lease.elapsed());
        } catch (SqlException timeout) {
            return SqlAnswer.of(timeout, lease.elapsed());
        }
    }

    /** The two tables of a name are read at one version, since rows move between them. */
    private PinnedRead open(TableLog log, List<TableNames.Named> names) {
        List<TableNames.Named> uses =
                names.stream().filter(name -> name.log().equals(log)).toList();
        return reads.open(log, log.name(), uses.size() == 1 ? uses.get(0).type() : null);
    }

    private static List<SegmentView.Part> fetch(Scan scan, PinnedRead read, CheckedFiles.Use use, Workers.Lease lease)
            throws IOException {
        scan.needed().forEach(chosen -> use.expect(chosen.segment().bytes()));
        return InParallel.map(scan.needed(), FETCHERS, chosen -> {
            lease.checkTime();
            Segment segment = chosen.segment();
            return new SegmentView.Part(use.open(segment, read.opener()), segment.rows(), chosen.rows());
        });
    }

    @Override
    public void close() {
        eviction.close();
        workers.close();
    }
}
