package io.winnow.compact;

import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One {@code --exclude}, as a test of a path below IN. */
final class Exclusion {
    private Exclusion() {}

    static Predicate<Path> of(Places places, String given) {
        String in = places.inName();
        String glob = given.replaceFirst("(?<=[^/])/+$", "");
        PathMatcher matcher = CompactSettings.matcher(glob);
        Predicate<Path> byName = path -> matcher.matches(path.getFileName());
        // IN is cut off as text, so that no wildcard matches a part of IN's own path.
        return Stream.of(
                        "",
                        "./",
                        in + "/",
                        "./" + in + "/",
                        places.in().toAbsolutePath().normalize() + "/")
                .filter(glob::startsWith)
                .map(prefix -> byPath(glob.substring(prefix.length())))
                .reduce(byName, Predicate::or);
    }

    /** A path copied from a message may hold characters that mean something in a glob. */
    private static Predicate<Path> byPath(String glob) {
        PathMatcher matcher = CompactSettings.matcher(glob);
        return path -> matcher.matches(path) || path.toString().equals(glob);
    }
}
