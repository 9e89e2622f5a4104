package io.winnow.apidocs;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.jackson.ModelResolver;
import io.swagger.v3.core.jackson.TypeNameResolver;
import io.swagger.v3.core.util.PrimitiveType;
import io.swagger.v3.jaxrs2.Reader;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.models.OpenAPI;
import io.winnow.table.json.Json;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** What Swagger can tell from the annotations and types of a role's public routes. */
final class RouteReader extends Reader {
    static {
        PrimitiveType.customClasses().put(RoaringBitmap.class.getName(), PrimitiveType.BYTE);
        PrimitiveType.customClasses().put(JsonNode.class.getName(), PrimitiveType.OBJECT);
        ModelConverters.getInstance().addConverter(new ModelResolver(Json.MAPPER.copy(), new NestedNames()));
    }

    /** Nested records often share a simple name. */
    private static final class NestedNames extends TypeNameResolver {
        @Override
        protected String getNameOfClass(Class<?> type) {
            Class<?> outer = type.getEnclosingClass();
            return (outer == null ? "" : getNameOfClass(outer).replaceFirst("Resource$", "") + ".")
                    + type.getSimpleName();
        }
    }

    private RouteReader() {
        super(new OpenAPI());
    }

    static ObjectNode read(Role role) {
        RouteReader reader = new RouteReader();
        List<Class<?>> resources = role.resources();
        resources.forEach(RouteReader::revealBeanParameters);
        resources.forEach(reader::read);
        return io.swagger.v3.core.util.Json.mapper().valueToTree(reader.getOpenAPI());
    }

    /** OpenAPI has one operation for a path and a verb, so a method that takes a form is part of its JSON twin's. */
    static boolean isDocumented(Method method) {
        Consumes consumes = method.getAnnotation(Consumes.class);
        String path = "/" + path(method.getDeclaringClass()) + "/" + path(method) + "/";
        return Stream.of(method.getAnnotations())
                        .anyMatch(verb -> verb.annotationType().isAnnotationPresent(HttpMethod.class))
                && !method.getDeclaringClass().isAnnotationPresent(Hidden.class)
                && !path.matches("/+internal/.*")
                && (consumes == null || !List.of(consumes.value()).equals(List.of(MediaType.MULTIPART_FORM_DATA)));
    }

    @Override
    protected boolean isOperationHidden(Method method) {
        return !isDocumented(method);
    }

    /** Swagger finds a bean's parameters through Jackson, which by default sees only public fields. */
    private static void revealBeanParameters(Class<?> resource) {
        Stream.of(resource.getMethods())
                .flatMap(method -> Stream.of(method.getParameters()))
                .filter(parameter -> parameter.isAnnotationPresent(BeanParam.class))
                .forEach(parameter -> io.swagger.v3.core.util.Json.mapper()
                        .configOverride(parameter.getType())
                        .setVisibility(
                                JsonAutoDetect.Value.construct(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)));
    }

    private static String path(AnnotatedElement element) {
        Path path = element.getAnnotation(Path.class);
        return path == null ? "" : path.value();
    }
}
