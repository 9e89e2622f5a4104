package io.winnow.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.winnow.table.json.Json;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls the product's own resource methods by their annotations, with the JSON that would have crossed the network. */
record Router(List<Object> resources) {
    private record Route(String verb, Pattern path, Method method) {}

    private static final ClassValue<List<Route>> ROUTES = new ClassValue<>() {
        @Override
        protected List<Route> computeValue(Class<?> type) {
            return Stream.of(type.getMethods())
                    .filter(method -> method.isAnnotationPresent(Path.class))
                    .map(method -> route(type, method))
                    .toList();
        }
    };

    private static Route route(Class<?> type, Method method) {
        String template = type.getAnnotation(Path.class).value() + "/"
                + method.getAnnotation(Path.class).value();
        return new Route(
                method.isAnnotationPresent(GET.class) ? "GET" : "POST",
                Pattern.compile(template.replace("//", "/").replaceAll("\\{(\\w+)}", "(?<$1>[^/]+)")),
                method);
    }

    /** Null for a route with no answer. */
    @Nullable
    Object call(String verb, URI uri, byte[] body) throws IOException {
        for (Object resource : resources) {
            for (Route route : ROUTES.get(resource.getClass())) {
                Matcher path = route.path().matcher(uri.getPath());
                if (route.verb().equals(verb) && path.matches()) {
                    return invoke(resource, route.method(), arguments(route.method(), path, uri, body));
                }
            }
        }
        throw new IllegalArgumentException("No route for " + uri);
    }

    private static @Nullable Object[] arguments(Method method, Matcher path, URI uri, byte[] body) throws IOException {
        Map<String, String> query = new HashMap<>();
        for (String pair : requireNonNullElse(uri.getRawQuery(), "=").split("&", -1)) {
            query.put(
                    pair.substring(0, pair.indexOf('=')),
                    URLDecoder.decode(pair.substring(pair.indexOf('=') + 1), UTF_8));
        }
        List<@Nullable Object> arguments = new ArrayList<>();
        for (Parameter parameter : method.getParameters()) {
            PathParam inPath = parameter.getAnnotation(PathParam.class);
            QueryParam inQuery = parameter.getAnnotation(QueryParam.class);
            Class<?> type = parameter.getType();
            if (inPath != null) {
                arguments.add(path.group(inPath.value()));
            } else if (inQuery != null) {
                String text = query.get(inQuery.value());
                arguments.add(type == String.class ? text : Json.MAPPER.convertValue(text, type));
            } else if (type == InputStream.class || type == byte[].class) {
                arguments.add(type == byte[].class ? body : new ByteArrayInputStream(body));
            } else {
                arguments.add(Json.MAPPER.readValue(body, Json.MAPPER.constructType(parameter.getParameterizedType())));
            }
        }
        return arguments.toArray();
    }

    private static @Nullable Object invoke(Object resource, Method method, @Nullable Object[] arguments)
            throws IOException {
        try {
            return method.invoke(resource, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
