package io.winnow.cluster.http;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.apache.helix.HelixManager;

/** {@code OK}, or a 503 that says what is missing. */
@Path("/health")
@Tag(name = "Monitoring")
public final class HealthResource {
    private final Runnable check;

    /** @param check throws unless the role can do its work */
    public HealthResource(Runnable check) {
        this.check = check;
    }

    public static HealthResource ofParticipant(HelixManager manager) {
        return new HealthResource(() -> {
            if (!manager.isConnected()) {
                throw new WinnowException(ErrorCode.NOT_READY, "Not connected to ZooKeeper. Try again.");
            }
        });
    }

    @Operation(summary = "Answer OK, or 503 with what the role lacks")
    @GET
    public Response health() {
        check.run();
        return Response.ok("OK", MediaType.TEXT_PLAIN_TYPE).build();
    }
}
