package io.winnow.controller.api;

import io.swagger.v3.oas.annotations.Hidden;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Properties;

/** The OpenAPI documents and Swagger UI, from the {@code api-docs} module's jar. They need no leader. */
@Hidden
@Path("/")
public final class HelpResource {
    private static final String OWN_FOLDER = "/io/winnow/apidocs/";
    private static final String SWAGGER_UI_POM = "/META-INF/maven/org.webjars/swagger-ui/pom.properties";
    private static final String SWAGGER_UI_FOLDER = "/META-INF/resources/webjars/swagger-ui/";
    private static final Map<String, String> MEDIA_TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "json", MediaType.APPLICATION_JSON);

    /** The browser itself refuses anything from another host. */
    private static final String POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'";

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
        return serve(OWN_FOLDER + file);
    }

    @GET
    @Path("help/{file: swagger-ui\\.css|swagger-ui-bundle\\.js}")
    public Response swaggerUi(@PathParam("file") String file) throws IOException {
        Properties pom = new Properties();
        try (InputStream in = open(SWAGGER_UI_POM)) {
            pom.load(in);
        }
        return serve(SWAGGER_UI_FOLDER + pom.getProperty("version") + "/" + file);
    }

    private static Response serve(String resource) {
        String type = MEDIA_TYPES.get(resource.substring(resource.lastIndexOf('.') + 1));
        return Response.ok(open(resource), type + "; charset=utf-8")
                .header("Content-Security-Policy", POLICY)
                .build();
    }

    private static InputStream open(String resource) {
        InputStream in = HelpResource.class.getResourceAsStream(resource);
        if (in == null) {
            throw new WinnowException(
                    ErrorCode.NOT_FOUND, "The API's documentation has no " + resource + ". See GET /help.");
        }
        return in;
    }
}
