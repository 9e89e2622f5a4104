package io.winnow.iceberg;

import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Layout;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.InputFile;

/** Iceberg's own files in the deep store. Each is small, and is read and written whole. */
final class StoreFiles extends InMemoryFileIO {
    private static final long serialVersionUID = 1L;

    private final transient DeepStore store;
    private final transient Layout layout;

    StoreFiles(DeepStore store, Layout layout) {
        this.store = store;
        this.layout = layout;
    }

    /** Called as an output closes. */
    @Override
    public void addFile(String location, byte[] content) {
        try {
            store.put(Locations.keyOf(location, layout), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public InputFile newInputFile(String location) {
        try {
            return new InMemoryInputFile(location, store.read(Locations.keyOf(location, layout)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Only the sweeper deletes. */
    @Override
    public void deleteFile(String location) {}
}
