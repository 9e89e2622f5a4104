package io.winnow.controller.pinot;

import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.controller.api.Requests;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.error.ErrorCode;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.glassfish.jersey.media.multipart.FormDataMultiPart;

@Path("/schemas")
@Tag(name = "Schemas")
@Produces(MediaType.APPLICATION_JSON)
public final class SchemaValidationResource {
    @POST
    @Path("validate")
    @Operation(summary = "Check a schema, and store nothing")
    public JsonNode validateSchema(InputStream body) throws IOException {
        Parsed<Schema> parsed = SchemaParser.parse(Requests.json(body, ErrorCode.INVALID_SCHEMA), null);
        return Findings.addTo(parsed.value().source().deepCopy(), parsed, List.of());
    }

    @POST
    @Path("validate")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    @Operation(summary = "Check a schema that is a form's one file, and store nothing")
    public JsonNode validateSchemaFromForm(FormDataMultiPart form) throws IOException {
        try (InputStream body = Requests.onlyPart(form, "schema").getEntityAs(InputStream.class)) {
            return validateSchema(body);
        }
    }
}
