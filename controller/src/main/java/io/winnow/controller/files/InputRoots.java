package io.winnow.controller.files;

import io.winnow.s3.S3Path;
import io.winnow.spi.settings.Setting;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where files may be read from. Locations are compared in one form: a local one as the URI of its real path, an S3 one
 * as it is written, and neither with a slash at its end.
 *
 * @param own the deep store and the controller's scratch space, which are never input
 */
public record InputRoots(List<String> roots, List<String> own) {
    private static final String PROPERTY = "controller.ingestion.roots";

    public static final Setting<List<String>> SETTING = Setting.of(
            PROPERTY,
            "list",
            "The folders and s3:// prefixes below which tables may load files, separated by commas. With none, they may load from nowhere.",
            text -> Stream.of(text.split(","))
                    .map(String::strip)
                    .filter(root -> !root.isEmpty())
                    .map(InputRoots::wellFormed)
                    .toList());

    static final String S3 = "s3://";

    /** The longest path of Linux, with every byte escaped. */
    private static final int MAX_PATH_LENGTH = 3 * 4096;

    public static InputRoots beside(List<String> roots, DeepStore store, Path tempDir) {
        URI top = store.uri("any").resolve(".");
        String deepStore =
                top.getScheme().equals("s3") ? S3 + top.getAuthority() + top.getPath() : uriOf(real(Path.of(top)));
        return new InputRoots(roots, List.of(deepStore, uriOf(real(tempDir))));
    }

    /**
     * The location in its one form. Links are resolved anew on each call, since they may have changed.
     *
     * @throws IllegalArgumentException with a whole sentence, if it may not be read
     */
    public String admit(String location) {
        if (roots.isEmpty()) {
            throw new IllegalArgumentException("No file may be loaded until the controllers' property " + PROPERTY
                    + " lists a folder or an s3:// prefix above it.");
        }
        String resolved;
        try {
            resolved = resolved(location);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "\"" + location + "\" is no place to load from: " + e.getMessage() + ".", e);
        }
        if (roots.stream().noneMatch(root -> holds(resolved(root), resolved))) {
            throw new IllegalArgumentException(
                    "%s is not below any of %s, or a symbolic link leads out of them. Move the files, or change the controllers' property %s."
                            .formatted(location, String.join(", ", roots), PROPERTY));
        }
        if (resolvedOwn().stream().anyMatch(folder -> holds(folder, resolved))) {
            throw new IllegalArgumentException(
                    location + " is in the deep store or the controller's own folder. Load from elsewhere.");
        }
        return resolved;
    }

    List<String> resolvedOwn() {
        return own.stream().map(InputRoots::resolved).toList();
    }

    /** By whole names, so that {@code /data} does not hold {@code /data2}. */
    static boolean holds(String folder, String location) {
        return (location + "/").startsWith(withSlash(folder));
    }

    static String withSlash(String folder) {
        return folder.endsWith("/") ? folder : folder + "/";
    }

    static String uriOf(Path path) {
        String uri = path.toUri().toString();
        return path.getNameCount() > 0 && uri.endsWith("/") ? uri.substring(0, uri.length() - 1) : uri;
    }

    private static String wellFormed(String location) {
        resolved(location);
        return location;
    }

    private static String resolved(String location) {
        return S3Path.isMeantBy(location) ? inBucket(location) : uriOf(real(localPath(location)));
    }

    /** Some servers and proxies resolve dots and double slashes in a key, as if it were a path. */
    static boolean isPlain(S3Path path) {
        return path.key().isEmpty() || Stream.of(path.key().split("/", -1)).noneMatch(name -> name.matches("\\.{0,2}"));
    }

    private static String inBucket(String location) {
        S3Path path = S3Path.parse(location);
        if (!isPlain(path)) {
            throw new IllegalArgumentException("expected a key without //, . or .. in it");
        }
        return path.toString();
    }

    private static Path localPath(String location) {
        String text = location.replaceFirst("^file:(//(localhost)?(?=/))?", "");
        if (!text.startsWith("/") || text.startsWith("//")) {
            throw new IllegalArgumentException("expected an absolute path, file:///path or s3://bucket/prefix");
        }
        if (text.length() > MAX_PATH_LENGTH) {
            throw new IllegalArgumentException("expected at most " + MAX_PATH_LENGTH + " characters");
        }
        if (location.startsWith("file:") && !text.contains("?") && !text.contains("#")) {
            try {
                return withoutParents(Path.of(new URI(new URI("file://" + text).toASCIIString())));
            } catch (URISyntaxException notEscaped) {
                return withoutParents(Path.of(text));
            }
        }
        return withoutParents(Path.of(text));
    }

    private static Path withoutParents(Path path) {
        for (Path name : path) {
            if (name.toString().equals("..")) {
                throw new IllegalArgumentException("expected a path without .. in it");
            }
        }
        return path.normalize();
    }

    /** A folder may be named before it exists. */
    private static Path real(Path path) {
        Path existing = path;
        for (Path parent = path.getParent(); parent != null && !Files.exists(existing); parent = parent.getParent()) {
            existing = parent;
        }
        try {
            return existing.equals(path)
                    ? path.toRealPath()
                    : existing.toRealPath().resolve(path.subpath(existing.getNameCount(), path.getNameCount()));
        } catch (IOException e) {
            throw new IllegalArgumentException("its links cannot be resolved", e);
        }
    }
}
