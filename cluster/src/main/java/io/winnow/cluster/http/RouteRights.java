package io.winnow.cluster.http;

import io.winnow.cluster.access.Needs;
import io.winnow.cluster.access.Right;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import java.util.stream.Stream;

/** Holds each route to the right that it needs. One that says nothing is safe by default. */
public final class RouteRights implements DynamicFeature {
    /** The request's attribute in which the {@link Doorman}'s finding travels. */
    static final String ATTRIBUTE = Right.class.getName();

    /** What roles say to each other holds secrets unmasked, so it is not for readers. */
    public static Right neededFor(java.lang.reflect.Method route) {
        Needs stated = route.getAnnotation(Needs.class);
        if (stated != null) {
            return stated.value();
        }
        boolean internal = Stream.of(route.getDeclaringClass(), route)
                .flatMap(element -> Stream.ofNullable(element.getAnnotation(jakarta.ws.rs.Path.class)))
                .anyMatch(path -> path.value().matches("/?internal(/.*)?"));
        return route.isAnnotationPresent(GET.class) && !internal ? Right.READ : Right.ADMIN;
    }

    @Override
    public void configure(ResourceInfo route, FeatureContext context) {
        if (neededFor(route.getResourceMethod()) == Right.ADMIN) {
            context.register(new AdminsOnly(), Priorities.AUTHORIZATION);
        }
    }

    public static boolean isAdmin(ContainerRequestContext request) {
        return request.getProperty(ATTRIBUTE) == Right.ADMIN;
    }

    /** For a route on which only some requests need it. */
    public static void requireAdmin(ContainerRequestContext request, String what) {
        if (!isAdmin(request)) {
            throw new WinnowException(
                    ErrorCode.FORBIDDEN, "These credentials may only read. Send an admin's for " + what + ".");
        }
    }

    private static final class AdminsOnly implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            requireAdmin(request, "this route");
            // Over plain HTTP beyond loopback, a browser does not say whose page asks for an image.
            if (request.getMethod().matches("GET|HEAD")
                    && String.valueOf(request.getHeaderString("User-Agent")).startsWith("Mozilla/")
                    && request.getHeaderString("Sec-Fetch-Site") == null) {
                throw new WinnowException(ErrorCode.FORBIDDEN, "Another site's page may have sent this GET. Use POST.");
            }
        }
    }
}
