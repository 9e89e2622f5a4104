package io.winnow.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.rest.RESTCatalog;

/** Other people's readers, which know only the catalog's address and these further properties. */
public final class IcebergClient implements AutoCloseable {
    private final Map<String, String> properties;
    private final RESTCatalog catalog = new RESTCatalog();

    public IcebergClient(Api api, Map<String, String> more) {
        properties = new HashMap<>(more);
        properties.put("uri", api.url() + "/iceberg");
        Map<String, String> own = new HashMap<>(properties);
        // The default factory would need the SDKs of four more services.
        own.put("s3.client-factory-impl", "org.apache.iceberg.aws.s3.DefaultS3FileIOAwsClientFactory");
        catalog.setConf(new Configuration(false));
        catalog.initialize("winnow", own);
    }

    public RESTCatalog catalog() {
        return catalog;
    }

    public Table table(String name) {
        return catalog.loadTable(TableIdentifier.of("winnow", name));
    }

    public List<Record> rows(String name) throws IOException {
        return rows(IcebergGenerics.read(table(name)));
    }

    public List<Record> rows(String name, String tag) throws IOException {
        Table table = table(name);
        return rows(IcebergGenerics.read(table).useSnapshot(table.snapshot(tag).snapshotId()));
    }

    public static List<Record> rows(IcebergGenerics.ScanBuilder scan) throws IOException {
        List<Record> rows = new ArrayList<>();
        try (CloseableIterable<Record> read = scan.build()) {
            read.forEach(rows::add);
        }
        return rows;
    }

    /** For each tag, an array of the matching rows. It skips the test if PyIceberg is not installed. */
    public List<JsonNode> rowsByPyIceberg(String name, String filter, List<String> tags) throws Exception {
        Path python = Programs.need("pyiceberg").toRealPath().resolveSibling("python3");
        Path script =
                Path.of(IcebergClient.class.getResource("/read_iceberg.py").toURI());
        List<String> command = new ArrayList<>(List.of(
                python.toString(), script.toString(), Json.MAPPER.writeValueAsString(properties), name, filter));
        command.addAll(tags);
        Path errors = Files.createTempFile("pyiceberg", ".log");
        try {
            ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
            builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
            builder.environment().put("no_proxy", "*");
            Process process = builder.start();
            String rows = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
            return Api.items(Api.json(rows));
        } finally {
            Files.delete(errors);
        }
    }

    @Override
    public void close() throws IOException {
        catalog.close();
    }
}
