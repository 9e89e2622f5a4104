package io.winnow.system.s3;

import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

class FolderStoreTest extends DeepStoreContract {
    @Override
    DeepStore open() throws IOException {
        return new LocalStore(folder.resolve("store"));
    }

    @Override
    byte[] readElsewhere(String uri) throws IOException {
        return Files.readAllBytes(Path.of(URI.create(uri)));
    }

    @Override
    void writeElsewhere(String name) throws IOException {
        Path file = folder.resolve("store").resolve(name);
        Files.createDirectories(file.getParent());
        Files.createFile(file);
    }
}
