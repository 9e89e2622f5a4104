package io.winnow.system.iceberg;

import io.winnow.system.support.Api;
import io.winnow.system.support.IcebergClient;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that read the shared cluster's tables with Iceberg's own library. */
abstract class OnIceberg extends OnSharedCluster {
    IcebergClient iceberg;

    @BeforeEach
    final void connect() {
        iceberg = new IcebergClient(api(), Map.of());
    }

    @AfterEach
    final void disconnect() throws IOException {
        iceberg.close();
    }

    static TestTable published(TestTable table, String setting, Object value) {
        return table.with("/task/taskTypeConfigsMap/" + Api.PUBLISH + "/" + setting, value.toString());
    }

    static TestTable published(TestTable table) {
        return published(table, "formatVersion", 3);
    }

    /** As {@link TestTable#visible} has them. */
    static List<String> shown(List<Record> rows) {
        return rows.stream()
                .map(row -> row.getField("key") + "=" + row.getField("payload"))
                .toList();
    }

    final List<String> tags(TestTable table) {
        return api().get(table.path() + "/iceberg").ok().json().findValuesAsText("tag");
    }

    final List<FileScanTask> filesFor(TestTable table, Expression filter) throws IOException {
        List<FileScanTask> files = new ArrayList<>();
        try (CloseableIterable<FileScanTask> planned =
                iceberg.table(table.name()).newScan().filter(filter).planFiles()) {
            planned.forEach(files::add);
        }
        return files;
    }
}
