package io.winnow.controller.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.Plugins;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.policy.ClusterSettings;
import io.winnow.controller.task.TableRules;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.secret.MaskedEdits;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Pinot's cluster configs. They act on the dispatcher's next pass, on waiting and running subtasks too. */
@Path("/cluster")
@Tag(name = "Cluster")
@Produces(MediaType.APPLICATION_JSON)
public final class ClusterResource {
    private final Leadership leadership;
    private final Plugins plugins;
    private final TableRules rules;
    private final String clusterName;

    public record Info(String clusterName) {}

    /**
     * @param unrecognizedProperties kept, and not honoured
     * @param tableRules for each task type whose patterns or options were edited, the tables that it reaches
     */
    public record Updated(
            String status,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> unrecognizedProperties,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, TableRules.Reach> tableRules) {}

    public ClusterResource(Leadership leadership, Plugins plugins, TableRules rules, String clusterName) {
        this.leadership = leadership;
        this.plugins = plugins;
        this.rules = rules;
        this.clusterName = clusterName;
    }

    @Operation(summary = "Get the cluster's name")
    @GET
    @Path("info")
    public Info info() {
        return new Info(clusterName);
    }

    @Operation(summary = "Get the cluster configs")
    @GET
    @Path("configs")
    public Map<String, String> configs() {
        return leadership.catalog().controls().configs();
    }

    /** Merges the given keys in. A null removes its key. */
    @Operation(summary = "Merge keys into the cluster configs", description = "A null removes its key.")
    @POST
    @Path("configs")
    public Updated update(InputStream body) throws IOException {
        JsonNode json = Requests.json(body, ErrorCode.INVALID_REQUEST);
        Map<String, String> given = Requests.textMap(json, "The body");
        Map<String, String> unrecognized = new TreeMap<>();
        given.forEach((key, value) -> {
            ClusterSettings.meantBy(key, plugins.types()).ifPresent(meant -> {
                throw new WinnowException(
                        ErrorCode.INVALID_PROPERTY,
                        key + ": there is no such cluster config. Did you mean " + meant + "? Nothing was changed.");
            });
            Optional<Setting<?>> setting = ClusterSettings.of(key);
            setting.ifPresent(known -> check(known, key, value));
            boolean installed = key.equals(ClusterSettings.EXCLUDE_TABLES.key())
                    || plugins.types().stream().anyMatch(type -> key.startsWith(type + "."));
            if (setting.isEmpty() || !installed) {
                unrecognized.put(key, value);
            }
        });
        List<String> keys = json.properties().stream().map(Map.Entry::getKey).toList();
        Map<String, TableRules.Reach> reaches = rules.edit(leadership.catalog(), keys, configs -> {
            JsonNode whole = MaskedEdits.restore(json, Json.MAPPER.valueToTree(configs));
            keys.forEach(configs::remove);
            configs.putAll(Requests.textMap(whole, "The body"));
        });
        return new Updated("Updated cluster config.", unrecognized, reaches);
    }

    @Operation(summary = "Remove a cluster config")
    @DELETE
    @Path("configs/{key}")
    public Status delete(@PathParam("key") String key) {
        rules.edit(leadership.catalog(), List.of(key), configs -> configs.remove(key));
        return new Status("Deleted cluster config: " + key);
    }

    private static void check(Setting<?> setting, String key, String value) {
        try {
            setting.parse(value);
        } catch (InvalidSettingException e) {
            throw new WinnowException(
                    ErrorCode.INVALID_PROPERTY, key + ": " + e.getMessage() + ". Nothing was changed.", e);
        }
    }
}
