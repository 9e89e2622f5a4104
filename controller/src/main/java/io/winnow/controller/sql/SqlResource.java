package io.winnow.controller.sql;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.Scratch;
import io.winnow.cluster.access.Needs;
import io.winnow.cluster.access.Right;
import io.winnow.controller.api.Requests;
import io.winnow.controller.catalog.Leadership;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.InputStream;
import org.glassfish.jersey.server.CloseableService;
import org.jspecify.annotations.Nullable;

/** Pinot has these routes twice: on its controller, and on its broker. */
@Tag(name = "SQL")
@Produces(MediaType.APPLICATION_JSON)
public abstract class SqlResource {
    private static final String NOTE = "A query that fails is answered with 200, and has its cause in exceptions.";

    private final Leadership leadership;
    private final Queries queries;

    SqlResource(Leadership leadership, Queries queries) {
        this.leadership = leadership;
        this.queries = queries;
    }

    @Operation(summary = "Run one SELECT over the tables", description = NOTE)
    @POST
    @Needs(Right.READ)
    public Response post(InputStream body, @Context CloseableService afterResponse) throws IOException {
        JsonNode request = Requests.json(body, ErrorCode.INVALID_REQUEST);
        return get(
                Requests.text(request, "sql").orElse(null),
                Requests.text(request, "queryOptions").orElse(null),
                afterResponse);
    }

    @Operation(summary = "Run one SELECT that is given in the address", description = NOTE)
    @GET
    public Response get(
            @QueryParam("sql") @Nullable String sql,
            @QueryParam("queryOptions") @Nullable String options,
            @Context CloseableService afterResponse)
            throws IOException {
        if (sql == null || sql.isBlank()) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, "The request must give sql, with one SELECT.");
        }
        Scratch folder = queries.newFolder();
        afterResponse.add(folder);
        SqlAnswer answer = queries.answer(
                leadership.catalog(),
                sql,
                requireNonNullElse(options, ""),
                folder.path().resolve("rows"));
        StreamingOutput json = out -> Json.MAPPER.writeValue(out, answer);
        return Response.ok(json).build();
    }

    @Path("/sql")
    public static final class OfController extends SqlResource {
        public OfController(Leadership leadership, Queries queries) {
            super(leadership, queries);
        }
    }

    @Path("/query/sql")
    public static final class OfBroker extends SqlResource {
        public OfBroker(Leadership leadership, Queries queries) {
            super(leadership, queries);
        }
    }
}
