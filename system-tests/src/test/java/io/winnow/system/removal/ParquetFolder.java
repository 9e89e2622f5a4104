package io.winnow.system.removal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.winnow.system.support.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a folder of a {@link TestTable}'s segments holds, whatever Winnow says of it. */
record ParquetFolder(Path path) {
    static ParquetFolder around(Path file) {
        return new ParquetFolder(file.getParent());
    }

    /** Every stored row, as it was appended: {@code "key,seq,payload"}. */
    List<String> rows() throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
                PreparedStatement query =
                        duckDb.prepareStatement("SELECT concat_ws(',', key, seq, payload) FROM read_parquet(?)")) {
            query.setString(1, path + "/*.parquet");
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    rows.add(result.getString(1));
                }
            }
        }
        return rows;
    }

    /** The files' bytes. In pages this small, the first use of a text is stored as it is, in a dictionary too. */
    String bytes() throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path file : files()) {
            all.append(Files.readString(file, ISO_8859_1));
        }
        return all.toString();
    }

    /** Waits for the dropped segments' files to be deleted. */
    ParquetFolder onceItHasOnly(List<String> segments) {
        Api.waitFor(path + " to hold only " + segments).until(() -> files().size() == segments.size());
        return this;
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.toList();
        }
    }
}
