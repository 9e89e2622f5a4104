package io.winnow.system.process;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.s3.S3Path;
import io.winnow.system.support.Api;
import io.winnow.system.support.SeaweedFs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A count of flights, and their sums of {@code delay} and {@code distance}. */
record Figures(long rows, long delay, long distance) {
    static Figures parse(String commaSeparated) {
        String[] parts = commaSeparated.split(",");
        return new Figures(Long.parseLong(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2]));
    }

    static Figures of(List<JsonNode> rows) {
        return new Figures(rows.size(), sum(rows, "delay"), sum(rows, "distance"));
    }

    /** Of every row in the files that the table lists, as DuckDB reads them. */
    static Figures inFiles(Api api, String table) throws SQLException {
        return inFiles(api.files(table).stream()
                .map(file -> Path.of(URI.create(file.get("uri").asText())))
                .toList());
    }

    /** The same for files on S3, which DuckDB reads from copies. */
    static Figures inObjects(SeaweedFs s3, List<S3Path> objects, Path scratch) throws IOException, SQLException {
        List<Path> copies = new ArrayList<>();
        for (S3Path object : objects) {
            copies.add(Files.write(Files.createTempFile(scratch, "copy", ".parquet"), s3.read(object)));
        }
        return inFiles(copies);
    }

    private static Figures inFiles(List<Path> paths) throws SQLException {
        String files = paths.stream().map(DuckDb::literal).collect(Collectors.joining(", "));
        try (Connection connection = DuckDb.open();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(
                        "SELECT count(*), sum(delay), sum(distance) FROM read_parquet([" + files + "])")) {
            result.next();
            return new Figures(result.getLong(1), result.getLong(2), result.getLong(3));
        }
    }

    static long sum(List<JsonNode> objects, String field) {
        return objects.stream().mapToLong(object -> object.get(field).asLong()).sum();
    }
}
