package io.winnow.benchmarks.ingest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.benchmarks.workload.W;
import io.winnow.cluster.Patience;
import io.winnow.cluster.http.Calls;
import io.winnow.controller.api.RowsResource;
import io.winnow.controller.rows.PinnedRead;
import io.winnow.spi.data.Column;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A table for W in a running cluster, used over HTTP. Closing it deletes it. */
record Table(URI cluster, String name) implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final Calls CALLS = new Calls(TIMEOUT);
    private static final int BUFFER_BYTES = 64 << 10;

    static ObjectNode schema(String name) {
        ObjectNode schema = Json.MAPPER.createObjectNode().put("schemaName", name);
        schema.putArray("primaryKeyColumns").add("id");
        ArrayNode dimensions = schema.putArray("dimensionFieldSpecs");
        for (Column column : W.COLUMNS) {
            ObjectNode field = column.name().equals("ts")
                    ? schema.withArray("dateTimeFieldSpecs")
                            .addObject()
                            .put("format", "1:MILLISECONDS:EPOCH")
                            .put("granularity", "1:MILLISECONDS")
                    : dimensions.addObject();
            field.put("name", column.name()).put("dataType", column.type().name());
        }
        return schema;
    }

    static ObjectNode plainConfig(String name) {
        return Json.MAPPER.createObjectNode().put("tableName", name).put("tableType", "OFFLINE");
    }

    static ObjectNode upsertConfig(String name) {
        ObjectNode config = plainConfig(name).put("tableType", "REALTIME");
        config.putObject("upsertConfig").put("mode", "FULL");
        return config;
    }

    static Table create(URI cluster, ObjectNode config) {
        String name = config.path("tableName").asText();
        CALLS.post(Calls.uri(cluster, "/schemas"), schema(name));
        CALLS.post(Calls.uri(cluster, "/tables"), config);
        Table table = new Table(cluster, name);
        table.files();
        return table;
    }

    /** Returns when the rows are durable. The client shares the cores with the cluster, so it is a plain, blocking one. */
    void append(TextFile file) throws IOException {
        HttpURLConnection request = request("POST", "/rows");
        request.setRequestProperty("Content-Type", file.format().contentType());
        request.setDoOutput(true);
        request.setFixedLengthStreamingMode(Files.size(file.path()));
        try (InputStream in = Files.newInputStream(file.path());
                OutputStream out = request.getOutputStream()) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                out.write(buffer, 0, count);
            }
        }
        awaitSuccess(request);
    }

    /** Waits until the server has indexed every key, so that it then takes no time from the next contestant. */
    List<PinnedRead.ListedFile> files() {
        return new Patience(TIMEOUT)
                .get(() -> CALLS.get(Calls.uri(cluster, "/tables/" + name + "/files"), RowsResource.FileList.class))
                .files();
    }

    static List<Path> paths(List<PinnedRead.ListedFile> files) {
        return files.stream().map(file -> Path.of(file.uri())).toList();
    }

    @Override
    public void close() throws IOException {
        awaitSuccess(request("DELETE", ""));
    }

    private HttpURLConnection request(String method, String route) throws IOException {
        HttpURLConnection request = (HttpURLConnection)
                Calls.uri(cluster, "/tables/" + name + route).toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestMethod(method);
        return request;
    }

    private static void awaitSuccess(HttpURLConnection request) throws IOException {
        try (InputStream answer = request.getInputStream()) {
            answer.readAllBytes();
        }
    }
}
