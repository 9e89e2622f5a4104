package io.winnow.controller.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.util.RawValue;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.access.Needs;
import io.winnow.cluster.access.Right;
import io.winnow.controller.catalog.Leadership;
import io.winnow.iceberg.Locations;
import io.winnow.s3.S3Settings;
import io.winnow.table.json.Json;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Publication;
import io.winnow.table.store.DeepStore;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HEAD;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reading half of Iceberg's REST catalog. It has one namespace, with a table for each published raw name. */
@Path("/iceberg/v1")
@Tag(name = "Iceberg")
@Produces(MediaType.APPLICATION_JSON)
public final class CatalogResource {
    private static final String NAMESPACE = "winnow";

    /** Clients offer only what is listed. */
    private static final List<String> ENDPOINTS = List.of(
            "GET /v1/{prefix}/namespaces",
            "GET /v1/{prefix}/namespaces/{namespace}",
            "HEAD /v1/{prefix}/namespaces/{namespace}",
            "GET /v1/{prefix}/namespaces/{namespace}/tables",
            "GET /v1/{prefix}/namespaces/{namespace}/tables/{table}",
            "HEAD /v1/{prefix}/namespaces/{namespace}/tables/{table}");

    private final Leadership leadership;
    private final DeepStore store;
    private final S3Settings s3;

    public CatalogResource(Leadership leadership, DeepStore store, S3Settings s3) {
        this.leadership = leadership;
        this.store = store;
        this.s3 = s3;
    }

    @Operation(
            summary = "Get the Iceberg catalog's settings",
            description = "The defaults say where the deep store is. They hold no credentials.")
    @GET
    @Path("config")
    public Map<String, Object> config() {
        Map<String, String> defaults = new TreeMap<>();
        Optional.ofNullable(s3.region()).ifPresent(region -> defaults.put("client.region", region));
        Optional.ofNullable(s3.endpoint()).ifPresent(endpoint -> defaults.put("s3.endpoint", endpoint.toString()));
        if (requireNonNullElse(s3.pathStyle(), s3.endpoint() != null)) {
            defaults.put("s3.path-style-access", "true");
        }
        return Map.of("defaults", defaults, "overrides", Map.of(), "endpoints", ENDPOINTS);
    }

    @Operation(summary = "List the Iceberg catalog's one namespace")
    @GET
    @Path("namespaces")
    public Response namespaces(@QueryParam("parent") @Nullable String parent) {
        return parent == null || parent.isEmpty()
                ? Response.ok(Map.of("namespaces", List.of(List.of(NAMESPACE)))).build()
                : within(parent, () -> Map.of("namespaces", List.of()));
    }

    @Operation(summary = "Get the Iceberg namespace")
    @GET
    @Path("namespaces/{namespace}")
    public Response namespace(@PathParam("namespace") String namespace) {
        return within(namespace, () -> Map.of("namespace", List.of(NAMESPACE), "properties", Map.of()));
    }

    @Operation(summary = "Ask whether the Iceberg namespace exists")
    @HEAD
    @Needs(Right.READ)
    @Path("namespaces/{namespace}")
    public Response namespaceExists(@PathParam("namespace") String namespace) {
        return existence(namespace.equals(NAMESPACE));
    }

    @Operation(summary = "List the tables that are published to Iceberg")
    @GET
    @Path("namespaces/{namespace}/tables")
    public Response tables(@PathParam("namespace") String namespace) {
        return within(
                namespace,
                () -> Map.of(
                        "identifiers",
                        leadership.catalog().states().stream()
                                .filter(state -> state.publication() != null)
                                .map(state -> Map.of(
                                        "namespace",
                                        List.of(NAMESPACE),
                                        "name",
                                        state.tableSchema().name()))
                                .toList()));
    }

    @Operation(summary = "Get a table's Iceberg metadata")
    @GET
    @Path("namespaces/{namespace}/tables/{table}")
    public Response table(@PathParam("namespace") String namespace, @PathParam("table") String table)
            throws IOException {
        TableLog log = find(namespace, table).orElse(null);
        if (log != null) {
            // A pin does not keep a metadata file that a later commit replaces, so the read is tried again instead.
            for (Publication seen = log.state().publication();
                    seen != null;
                    seen = log.state().publication()) {
                try {
                    return loaded(seen);
                } catch (NoSuchFileException e) {
                    if (seen.equals(log.state().publication())) {
                        throw e;
                    }
                }
            }
        }
        return missing(
                "NoSuchTableException",
                "There is no Iceberg table %s.%s. A table is there by its raw name once %s has run on it."
                        .formatted(namespace, table, Publication.TASK_TYPE));
    }

    @Operation(summary = "Ask whether a table is published to Iceberg")
    @HEAD
    @Needs(Right.READ)
    @Path("namespaces/{namespace}/tables/{table}")
    public Response tableExists(@PathParam("namespace") String namespace, @PathParam("table") String table) {
        return existence(find(namespace, table).isPresent());
    }

    /** As bytes, which are not masked: a column may be named like a secret, and have a default. */
    private Response loaded(Publication publication) throws IOException {
        return Response.ok(Json.bytes(Map.of(
                        "metadata-location", new Locations(store).of(publication.metadataFile()),
                        "metadata", new RawValue(new String(store.read(publication.metadataFile()), UTF_8)),
                        "config", Map.of())))
                .build();
    }

    /** Some engines put every name in lower case. */
    private Optional<TableLog> find(String namespace, String table) {
        return leadership
                .catalog()
                .findInAnyCase(
                        table, log -> namespace.equals(NAMESPACE) && log.state().publication() != null);
    }

    private static Response existence(boolean exists) {
        return Response.status(exists ? Response.Status.NO_CONTENT : Response.Status.NOT_FOUND)
                .build();
    }

    private static Response within(String namespace, Supplier<Object> answer) {
        return namespace.equals(NAMESPACE)
                ? Response.ok(answer.get()).build()
                : missing("NoSuchNamespaceException", "The only namespace is " + NAMESPACE + ".");
    }

    private static Response missing(String type, String message) {
        return Response.status(Response.Status.NOT_FOUND)
                .entity(Map.of("error", Map.of("message", message, "type", type, "code", 404)))
                .build();
    }
}
