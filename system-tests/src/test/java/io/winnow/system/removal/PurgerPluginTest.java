package io.winnow.system.removal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cli.LocalCluster;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowPurger;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A purger's way from a jar in the plugins folder to the files. */
class PurgerPluginTest {
    @TempDir
    Path folder;

    public static class Secrets implements RowPurger {
        @Override
        public String name() {
            return "Secrets";
        }

        @Override
        public Predicate<Row> forTable(TableInfo table) {
            return row -> "secret".equals(row.get("payload"));
        }
    }

    @Test
    void aPurgerInAJarRemovesCurrentAndSupersededRows() throws Exception {
        Path plugins = Files.createDirectory(folder.resolve("plugins"));
        writeJar(plugins.resolve("secrets.jar"));

        try (LocalCluster cluster = LocalCluster.start(
                folder.resolve("data"), Map.of("plugins.dir", plugins.toString(), "controller.port", "0"), 1, 1)) {
            Api api = new Api(cluster.url());
            api.createSchema("""
                    {"schemaName": "users", "primaryKeyColumns": ["key"], "dimensionFieldSpecs": [
                      {"name": "key", "dataType": "STRING"}, {"name": "seq", "dataType": "LONG"},
                      {"name": "payload", "dataType": "STRING"}]}""");
            api.createTable("""
                    {"tableName": "users", "tableType": "REALTIME",
                     "upsertConfig": {"mode": "FULL", "comparisonColumns": ["seq"]},
                     "task": {"taskTypeConfigsMap": {"PurgeTask": {"purger": "Secrets"}}}}""");
            api.append("users", "text/csv", "key,seq,payload\na,1,secret\na,2,x\nb,1,x\nb,2,secret\n".getBytes(UTF_8));

            api.scheduleUntilAtRest("users", "PurgeTask");

            assertThat(api.rows("users")).containsExactly(Api.json("{\"key\": \"a\", \"seq\": 2, \"payload\": \"x\"}"));
            assertThat(api.files("users")).map(file -> file.get("rows").asInt()).containsExactly(1);
        }
    }

    private static void writeJar(Path jar) throws IOException {
        String classFile = Secrets.class.getName().replace('.', '/') + ".class";
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
                InputStream code = Secrets.class.getResourceAsStream("/" + classFile)) {
            out.putNextEntry(new ZipEntry(classFile));
            code.transferTo(out);
            out.putNextEntry(new ZipEntry("META-INF/services/" + RowPurger.class.getName()));
            out.write(Secrets.class.getName().getBytes(UTF_8));
        }
    }
}
