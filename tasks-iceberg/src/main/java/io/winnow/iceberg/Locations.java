package io.winnow.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.winnow.table.state.LogState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Layout;
import java.net.URI;

/** Keys of the deep store as Iceberg spells them. Unlike a URI's, its paths are not percent-encoded. */
public record Locations(DeepStore store) {
    public String of(String key) {
        URI uri = store.uri(key);
        return uri.getScheme() + "://" + requireNonNullElse(uri.getAuthority(), "") + uri.getPath();
    }

    public String ofTable(LogState state) {
        // A folder's URI ends in a slash only if it exists.
        return of(state.layout().icebergFolder()).replaceFirst("/$", "");
    }

    /** Of one of the table's own files, wherever the store was when it was named. */
    static String keyOf(String location, Layout layout) {
        return layout.icebergFolder() + location.substring(location.lastIndexOf('/'));
    }
}
