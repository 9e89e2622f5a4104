package io.winnow.controller.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.catalog.Definitions;
import io.winnow.controller.catalog.Definitions.Expect;
import io.winnow.controller.catalog.Leadership;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.glassfish.grizzly.http.server.Request;
import org.glassfish.jersey.media.multipart.FormDataMultiPart;

@Path("/schemas")
@Tag(name = "Schemas")
@Produces(MediaType.APPLICATION_JSON)
public final class SchemasResource {
    private final Leadership leadership;
    private final Definitions definitions;

    public SchemasResource(Leadership leadership, Definitions definitions) {
        this.leadership = leadership;
        this.definitions = definitions;
    }

    @Operation(summary = "List the schemas")
    @GET
    public List<String> list() {
        return leadership.catalog().states().stream()
                .flatMap(state -> Stream.ofNullable(state.schema()))
                .map(Schema::name)
                .toList();
    }

    @Operation(summary = "Create or replace a schema")
    @POST
    public Status.OfDefinition create(
            @QueryParam("override") @DefaultValue("true") String override,
            InputStream body,
            @BeanParam WriteOptions.OfSchema options,
            @Context Request request)
            throws IOException {
        return write(
                Requests.json(body, ErrorCode.INVALID_SCHEMA),
                Params.flag("override", override) ? Expect.EITHER : Expect.ABSENT,
                options,
                request);
    }

    @POST
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    public Status.OfDefinition createFromForm(
            @QueryParam("override") @DefaultValue("true") String override,
            FormDataMultiPart form,
            @BeanParam WriteOptions.OfSchema options,
            @Context Request request)
            throws IOException {
        try (InputStream body = Requests.onlyPart(form, "schema").getEntityAs(InputStream.class)) {
            return create(override, body, options, request);
        }
    }

    @Operation(summary = "Get a schema as it was sent")
    @GET
    @Path("{name}")
    public JsonNode get(@PathParam("name") String name) {
        return Definitions.schema(leadership.catalog(), name).source();
    }

    @Operation(
            summary = "Change a schema",
            description = "A change that would alter the meaning of stored rows is refused.")
    @PUT
    @Path("{name}")
    public Status.OfDefinition update(
            @PathParam("name") String name,
            InputStream body,
            @BeanParam WriteOptions.OfSchema options,
            @Context Request request)
            throws IOException {
        JsonNode json = Requests.json(body, ErrorCode.INVALID_SCHEMA);
        String given = SchemaParser.parse(json, null).value().name();
        if (!given.equals(name)) {
            throw new WinnowException(
                    ErrorCode.INVALID_SCHEMA,
                    "schemaName is " + given + ", and the path says " + name + ". Make them equal.");
        }
        return write(json, Expect.PRESENT, options, request);
    }

    @PUT
    @Path("{name}")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    public Status.OfDefinition updateFromForm(
            @PathParam("name") String name,
            FormDataMultiPart form,
            @BeanParam WriteOptions.OfSchema options,
            @Context Request request)
            throws IOException {
        try (InputStream body = Requests.onlyPart(form, "schema").getEntityAs(InputStream.class)) {
            return update(name, body, options, request);
        }
    }

    @Operation(summary = "Delete a schema that no table uses")
    @DELETE
    @Path("{name}")
    public Status delete(@PathParam("name") String name, @Context Request request) {
        definitions.deleteSchema(leadership.catalog(), name, Requests.audit(request));
        return new Status("Schema " + name + " deleted");
    }

    private Status.OfDefinition write(JsonNode json, Expect expect, WriteOptions.OfSchema options, Request request) {
        Parsed<Schema> parsed =
                definitions.putSchema(leadership.catalog(), json, expect, options.leftOut(), Requests.audit(request));
        return new Status.OfDefinition(
                parsed.value().name() + " successfully added",
                parsed.unrecognizedProperties(),
                parsed.warnings(),
                List.of(),
                null);
    }
}
