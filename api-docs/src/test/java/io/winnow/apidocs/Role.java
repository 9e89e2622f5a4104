package io.winnow.apidocs;

import io.github.classgraph.ClassGraph;
import io.github.classgraph.ScanResult;
import jakarta.ws.rs.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Each role has a port, and so a document, of its own. */
enum Role {
    CONTROLLER(
            "Schemas, tables, rows and tasks. The examples are those of `examples/flights`: create the schema and the table, append rows, and try the rest."),
    SERVER("A server's own port. It knows which rows of its partitions are valid."),
    MINION("A minion's own port.");

    final String description;

    Role(String description) {
        this.description = description;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Its own, and those that every role serves. */
    List<Class<?>> resources() {
        try (ScanResult scan = new ClassGraph()
                .enableAnnotationInfo()
                .acceptPackages("io.winnow." + id(), "io.winnow.cluster")
                .scan()) {
            return scan.getClassesWithAnnotation(Path.class).loadClasses().stream()
                    .sorted(Comparator.comparing(Class::getName))
                    .toList();
        }
    }
}
