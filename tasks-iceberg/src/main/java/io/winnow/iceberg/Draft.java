package io.winnow.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.table.state.LogState;
import io.winnow.table.state.Publication;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.LocationProvider;

/** An Iceberg table whose commits stay in memory. Readers see none until Winnow's log names the saved result. */
final class Draft implements TableOperations {
    private final DeepStore store;
    private final LogState state;
    private final StoreFiles files;
    private TableMetadata metadata;

    /** @param state pinned until the result is committed */
    Draft(DeepStore store, LogState state, TableMetadata metadata) {
        this.store = store;
        this.state = state;
        this.files = new StoreFiles(store, state.layout());
        this.metadata = metadata;
    }

    static TableMetadata load(DeepStore store, Publication publication) throws IOException {
        return TableMetadataParser.fromJson(new String(store.read(publication.metadataFile()), UTF_8));
    }

    Table table() {
        return new BaseTable(this, state.tableSchema().name(), report -> {});
    }

    void edit(UnaryOperator<TableMetadata.Builder> change) {
        metadata =
                change.apply(TableMetadata.buildFrom(metadata)).discardChanges().build();
    }

    /** The location for a new file. */
    String newFile(String suffix) {
        return metadataFileLocation(UUID.randomUUID() + suffix);
    }

    /** Returns the key. */
    String save() throws IOException {
        String key = state.layout().iceberg(state.version(), UUID.randomUUID() + ".metadata.json");
        store.put(key, TableMetadataParser.toJson(metadata).getBytes(UTF_8));
        return key;
    }

    @Override
    public TableMetadata current() {
        return metadata;
    }

    @Override
    public TableMetadata refresh() {
        return metadata;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        metadata = TableMetadata.buildFrom(next).discardChanges().build();
    }

    @Override
    public StoreFiles io() {
        return files;
    }

    @Override
    public String metadataFileLocation(String name) {
        return new Locations(store).of(state.layout().iceberg(state.version(), name));
    }

    /** Asked for a name in case two deletion vectors of one file must be joined. Winnow adds one at most. */
    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(metadata.location(), Map.of());
    }
}
