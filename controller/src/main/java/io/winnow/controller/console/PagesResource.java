package io.winnow.controller.console;

import io.swagger.v3.oas.annotations.Hidden;
import io.winnow.controller.api.BundledFiles;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

/** The console's own files. They hold no data, so they need neither credentials nor a leader. */
@Hidden
@Path("/")
public final class PagesResource {
    private static final String FOLDER = "/io/winnow/controller/console/";

    /** The browser refuses other hosts, other sites' frames, and any text that a script would turn into markup. */
    private static final BundledFiles FILES = new BundledFiles(
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'");

    @GET
    public Response page() {
        return file("index.html");
    }

    @GET
    @Path("console/{file: [a-z-]+\\.(js|css|svg)}")
    public Response file(@PathParam("file") String file) {
        return FILES.serve(FOLDER + file);
    }
}
