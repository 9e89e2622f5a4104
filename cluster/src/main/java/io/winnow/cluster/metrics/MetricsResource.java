package io.winnow.cluster.metrics;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.function.Consumer;

/** One role's metrics. */
@Path("/metrics")
@Tag(name = "Monitoring")
public final class MetricsResource {
    private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private final Consumer<Scrape> role;

    /** @param role reads only memory, so that it answers when ZooKeeper and the other roles do not */
    public MetricsResource(Consumer<Scrape> role) {
        this.role = role;
    }

    @Operation(summary = "Get this role's metrics in Prometheus's text format")
    @GET
    public Response metrics() {
        Scrape scrape = new Scrape();
        role.accept(scrape);
        JvmMetrics.report(scrape);
        return Response.ok(scrape.text(), PROMETHEUS_TEXT).build();
    }
}
