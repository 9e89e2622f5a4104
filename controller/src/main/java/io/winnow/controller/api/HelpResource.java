package io.winnow.controller.api;

import io.swagger.v3.oas.annotations.Hidden;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/** The OpenAPI documents and Swagger UI, from the {@code api-docs} module's jar. They need no leader. */
@Hidden
@Path("/")
public final class HelpResource {
    private static final String OWN_FOLDER = "/io/winnow/apidocs/";
    private static final String SWAGGER_UI_POM = "/META-INF/maven/org.webjars/swagger-ui/pom.properties";
    private static final String SWAGGER_UI_FOLDER = "/META-INF/resources/webjars/swagger-ui/";

    /** The browser itself refuses anything from another host. */
    private static final BundledFiles FILES =
            new BundledFiles("default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'");

    @GET
    @Path("openapi.json")
    public Response document() {
        return file("controller.json");
    }

    @GET
    @Path("help")
    public Response page() {
        return file("help.html");
    }

    @GET
    @Path("help/{file: [a-z]+\\.(html|js|json)}")
    public Response file(@PathParam("file") String file) {
        return FILES.serve(OWN_FOLDER + file);
    }

    @GET
    @Path("help/{file: swagger-ui\\.css|swagger-ui-bundle\\.js}")
    public Response swaggerUi(@PathParam("file") String file) throws IOException {
        Properties pom = new Properties();
        try (InputStream in = BundledFiles.open(SWAGGER_UI_POM)) {
            pom.load(in);
        }
        return FILES.serve(SWAGGER_UI_FOLDER + pom.getProperty("version") + "/" + file);
    }
}
