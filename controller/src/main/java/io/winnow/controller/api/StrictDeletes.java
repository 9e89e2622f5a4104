package io.winnow.controller.api;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.stream.Stream;

/** Refuses a DELETE with a parameter that its route does not take: ignoring a misspelt filter would delete too much. */
public final class StrictDeletes implements DynamicFeature {
    /** Marks a route that deletes under another verb. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Deletes {}

    @Override
    public void configure(ResourceInfo route, FeatureContext context) {
        if (Stream.of(DELETE.class, Deletes.class).anyMatch(route.getResourceMethod()::isAnnotationPresent)) {
            context.register(new Check(Stream.of(route.getResourceMethod().getParameters())
                    .flatMap(parameter -> Stream.ofNullable(parameter.getAnnotation(QueryParam.class)))
                    .map(QueryParam::value)
                    .toList()));
        }
    }

    private record Check(List<String> taken) implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            for (String given : request.getUriInfo().getQueryParameters().keySet()) {
                if (!taken.contains(given)) {
                    throw new WinnowException(
                            ErrorCode.INVALID_REQUEST,
                            "This route has no parameter %s, so nothing was deleted. It takes %s."
                                    .formatted(given, taken.isEmpty() ? "none" : String.join(", ", taken)));
                }
            }
        }
    }
}
