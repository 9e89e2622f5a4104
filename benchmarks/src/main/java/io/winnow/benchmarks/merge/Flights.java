package io.winnow.benchmarks.merge;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.segment.MergeInput;
import io.winnow.segment.SegmentWriter;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** Real flights as ten appends would store them, where the last departure of each route and day is valid. */
record Flights(String name, List<MergeInput> inputs) {
    static final List<Column> COLUMNS = List.of(
            Column.of(1, "departure", DataType.TIMESTAMP),
            Column.of(2, "day", DataType.STRING),
            Column.of(3, "origin", DataType.STRING),
            Column.of(4, "destination", DataType.STRING),
            Column.of(5, "delay", DataType.INT),
            Column.of(6, "distance", DataType.INT));
    private static final int SEGMENTS = 10;

    private record Route(String day, String origin, String destination) {}

    private record Flight(Instant departure, Route route, int delay, int distance) {}

    /** The user's file, or else the example's two days. */
    static Flights of(Bench bench) throws Exception {
        List<Flight> flights = read(bench.flights().orElse(bench.home().resolve("examples/flights/2001-01-01_02.csv")));
        Map<Route, Integer> latest = new HashMap<>();
        for (int row = 0; row < flights.size(); row++) {
            latest.merge(
                    flights.get(row).route(),
                    row,
                    (held, next) -> flights.get(next)
                                    .departure()
                                    .isBefore(flights.get(held).departure())
                            ? held
                            : next);
        }
        RoaringBitmap valid = new RoaringBitmap();
        latest.values().forEach(valid::add);
        // Not kept between runs, since it is Winnow that writes them.
        Path folder = Files.createDirectories(bench.workDir().resolve("flights"));
        List<MergeInput> inputs = new ArrayList<>();
        for (int segment = 0; segment < SEGMENTS; segment++) {
            int first = flights.size() * segment / SEGMENTS;
            int end = flights.size() * (segment + 1) / SEGMENTS;
            Path file = folder.resolve(segment + ".parquet");
            write(flights.subList(first, end), file);
            inputs.add(new MergeInput(file, RoaringBitmap.addOffset(valid.selectRange(first, end), -first)));
        }
        return new Flights(flights.size() + " flights", inputs);
    }

    private static List<Flight> read(Path file) throws SQLException {
        List<Flight> flights = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT epoch_ms(departure), day::VARCHAR, origin, destination, delay, distance FROM "
                                + DuckDb.literal(file))) {
            while (rows.next()) {
                flights.add(new Flight(
                        Instant.ofEpochMilli(rows.getLong(1)),
                        new Route(rows.getString(2), rows.getString(3), rows.getString(4)),
                        rows.getInt(5),
                        rows.getInt(6)));
            }
        }
        return flights;
    }

    private static void write(List<Flight> flights, Path file) throws IOException {
        try (SegmentWriter writer = SegmentWriter.create(file, COLUMNS)) {
            for (Flight flight : flights) {
                Route route = flight.route();
                writer.write(new Object[] {
                    flight.departure(),
                    route.day(),
                    route.origin(),
                    route.destination(),
                    flight.delay(),
                    flight.distance()
                });
            }
            writer.finish();
        }
    }
}
