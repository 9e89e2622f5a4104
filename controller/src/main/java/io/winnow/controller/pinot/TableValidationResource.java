package io.winnow.controller.pinot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.controller.api.Requests;
import io.winnow.controller.api.WriteOptions;
import io.winnow.controller.catalog.Definitions;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.task.Triggers;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.TableConfig;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.json.Json;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;

@Path("/tables")
@Tag(name = "Tables")
@Produces(MediaType.APPLICATION_JSON)
public final class TableValidationResource {
    private final Leadership leadership;
    private final Definitions definitions;
    private final Triggers triggers;

    public TableValidationResource(Leadership leadership, Definitions definitions, Triggers triggers) {
        this.leadership = leadership;
        this.definitions = definitions;
        this.triggers = triggers;
    }

    @POST
    @Path("validate")
    @Operation(summary = "Check a table config against its stored schema, and store nothing")
    public JsonNode validateTable(InputStream body, @BeanParam WriteOptions.OfTable options) throws IOException {
        Parsed<TableConfig> parsed =
                definitions.checkTable(leadership.catalog(), Requests.json(body, ErrorCode.INVALID_TABLE_CONFIG));
        TableConfig config = parsed.value();
        ObjectNode answer = Json.MAPPER.createObjectNode();
        answer.set(config.name().type().name(), config.source());
        return Findings.addTo(
                answer,
                parsed,
                Stream.concat(triggers.warnings(config).stream(), options.warnings().stream())
                        .toList());
    }
}
