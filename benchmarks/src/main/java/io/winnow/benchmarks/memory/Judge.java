package io.winnow.benchmarks.memory;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.cluster.Scratch;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Holds outputs against what DuckDB makes of the inputs. That takes minutes at the large size, so it is kept. */
record Judge(Bench bench) {
    /** Both are queries. The files that the first one reads must never change. */
    void requireSameRows(String what, String expected, String actual) throws Exception {
        Path kept = bench.cached(
                "digest-" + UUID.nameUUIDFromBytes(expected.getBytes(StandardCharsets.UTF_8)),
                folder -> Files.writeString(folder.resolve("digest"), digest(expected)));
        Disagreement.requireEqual(what, Files.readString(kept.resolve("digest")), digest(actual));
    }

    private String digest(String query) throws Exception {
        try (Scratch spill = bench.scratch();
                DuckDb duckDb = DuckDb.onAllCores()) {
            duckDb.execute("SET memory_limit = '4GB'; SET temp_directory = " + DuckDb.literal(spill.path()));
            return duckDb.digest(query).toString();
        }
    }
}
