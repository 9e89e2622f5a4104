package io.winnow.system.process;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** An in-memory DuckDB that downloads nothing. */
final class DuckDb {
    private DuckDb() {}

    static Connection open() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
