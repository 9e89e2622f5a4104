package io.winnow.system.layout;

import io.winnow.system.support.Api;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;

/** A table's files as DuckDB reads them, with no help from Winnow. */
final class TableFiles {
    private TableFiles() {}

    /** The query's first column, as text. {@code FILES} in it stands for the list of the table's files. */
    static List<String> query(Api api, String table, String select) throws SQLException {
        String files = api.files(table).stream()
                .map(file -> Path.of(URI.create(file.get("uri").asText())).toString())
                .map(path -> "'" + path.replace("'", "''") + "'")
                .collect(Collectors.joining(", ", "[", "]"));
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(select.replace("FILES", files))) {
            List<String> values = new ArrayList<>();
            while (result.next()) {
                values.add(result.getString(1));
            }
            return values;
        }
    }
}
