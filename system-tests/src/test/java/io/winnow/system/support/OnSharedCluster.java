package io.winnow.system.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The base of tests that take turns on one {@link TestCluster}. Each finds it whole, and without tables. */
public abstract class OnSharedCluster {
    private static final AtomicInteger TABLES = new AtomicInteger();

    protected TestCluster cluster;

    /** The root store closes the cluster after the last test. */
    @RegisterExtension
    final BeforeEachCallback join = context -> cluster = context.getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(TestCluster.class, absent -> start(), TestCluster.class);

    @AfterEach
    final void resetCluster() throws IOException {
        cluster.reset();
    }

    protected final Api api() {
        return cluster.api();
    }

    /** A table with a name of its own, which does not exist until {@link TestTable#create()}. */
    protected final TestTable upsertTable() {
        return keylessTable()
                .schemaWith("/primaryKeyColumns", List.of("key"))
                .with("/upsertConfig/comparisonColumns", List.of("seq"))
                .with("/upsertConfig/deleteRecordColumn", "deleted")
                .withMerge("bufferTimePeriod", "0s");
    }

    protected final TestTable keylessTable() {
        return new TestTable(cluster, "table" + TABLES.incrementAndGet());
    }

    private static TestCluster start() {
        try {
            return TestCluster.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
