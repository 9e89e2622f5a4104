package io.winnow.cluster.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.json.Json;
import io.winnow.table.secret.Secrets;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.File;
import java.io.InputStream;
import java.util.regex.Pattern;

/** Masks the secrets in every answer, so that no route has to remember to. */
final class MaskedAnswers implements ContainerResponseFilter {
    /** Other roles need real values, and a table's data is never altered. Errors on these routes are still masked. */
    private static final Pattern VERBATIM = Pattern.compile(
            "/*(internal/.*|tables/[^/]+/(rows|files|validDocIdsMetadata)/*|segments/[^/]+/[^/]+/validDocIdsBitmap)");

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
        Object entity = response.getEntity();
        MediaType type = response.getMediaType();
        if (entity == null || type == null || isBytes(entity)) {
            return;
        }
        if (!(entity instanceof ErrorBody)
                && VERBATIM.matcher(request.getUriInfo().getPath(false)).matches()) {
            return;
        }
        boolean json = type.isCompatible(MediaType.APPLICATION_JSON_TYPE);
        if (entity instanceof String text) {
            if (json || type.isCompatible(MediaType.TEXT_PLAIN_TYPE)) {
                response.setEntity(Secrets.mask(text));
            }
        } else if (json) {
            JsonNode plain = Json.MAPPER.valueToTree(entity);
            JsonNode masked = Secrets.mask(plain);
            if (!masked.equals(plain)) {
                response.setEntity(masked);
            }
        }
    }

    private static boolean isBytes(Object entity) {
        return entity instanceof byte[]
                || entity instanceof InputStream
                || entity instanceof StreamingOutput
                || entity instanceof File;
    }
}
