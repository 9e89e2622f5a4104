package io.winnow.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A plugin that was compiled against a release must link against every later one. */
class ReleasedApiTest {
    private static final Path CLASSES = Path.of("target", "classes");
    private static final Path RELEASED = Path.of("src/test/resources/released-api.txt");
    private static final String REQUIRED = "abstract ";

    @Test
    void nothingIsRemovedAndNoInterfaceDemandsMore() throws IOException, ClassNotFoundException {
        List<String> current = signatures();
        Files.write(Path.of("target", "released-api.txt"), current);
        List<String> released = Files.readAllLines(RELEASED);

        assertThat(current.stream().map(ReleasedApiTest::withoutDemand))
                .as("what earlier plugins link against")
                .containsAll(
                        released.stream().map(ReleasedApiTest::withoutDemand).toList());
        assertThat(current)
                .as("abstract methods of released types; give a new one a default")
                .filteredOn(line -> line.contains(REQUIRED) && released.contains(line.substring(0, line.indexOf(' '))))
                .isSubsetOf(released);
        assertThat(released)
                .as("To add to the SPI, copy target/released-api.txt over %s", RELEASED)
                .containsAll(current);
    }

    private static String withoutDemand(String line) {
        return line.replace(REQUIRED, "");
    }

    private static List<String> signatures() throws IOException, ClassNotFoundException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(CLASSES)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                Class<?> type = Class.forName(CLASSES.relativize(file)
                        .toString()
                        .replace(File.separatorChar, '.')
                        .replace(".class", ""));
                if (Modifier.isPublic(type.getModifiers())) {
                    lines.add(type.getName());
                    Stream.of(type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                            .<Member>flatMap(Stream::of)
                            .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
                            .forEach(member -> lines.add(type.getName() + " " + signature(member)));
                }
            }
        }
        return lines.stream()
                .map(line -> line.replaceAll("io\\.winnow\\.spi\\.|java\\.\\w+\\.", ""))
                .sorted()
                .toList();
    }

    private static String signature(Member member) {
        String modifiers = Modifier.toString(member.getModifiers() & (Modifier.ABSTRACT | Modifier.STATIC));
        if (member instanceof Method method) {
            return "%s %s %s%s"
                    .formatted(
                            modifiers,
                            method.getReturnType().getTypeName(),
                            method.getName(),
                            names(method.getParameterTypes()))
                    .strip();
        }
        return member instanceof Constructor<?> constructor
                ? "new" + names(constructor.getParameterTypes())
                : "%s %s %s"
                        .formatted(modifiers, ((Field) member).getType().getTypeName(), member.getName())
                        .strip();
    }

    private static String names(Class<?>[] types) {
        return Stream.of(types).map(Class::getTypeName).collect(Collectors.joining(", ", "(", ")"));
    }
}
