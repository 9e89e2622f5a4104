package io.winnow.controller.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One kind of place that files are loaded from. It takes only URIs that {@link InputRoots} has admitted. */
interface FileStore {
    /**
     * Everything below a folder, at any depth and in any order.
     *
     * @param shut true of the folders that are not looked into, and of all that they hold
     */
    void list(String folder, Predicate<String> shut, Consumer<FoundFile> found) throws IOException;

    /** @throws java.nio.file.NoSuchFileException if there is none */
    FoundFile find(String uri) throws IOException;

    InputStream open(String uri) throws IOException;
}
