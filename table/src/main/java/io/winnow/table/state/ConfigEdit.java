package io.winnow.table.state;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.TableType;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the history of a name's schema and table configs.
 *
 * @param table null for the schema
 * @param config JSON null for a deletion
 */
public record ConfigEdit(long version, Instant at, @Nullable TableType table, Audit audit, JsonNode config) {
    /** @param author as the client gave it; nothing vouches for it */
    public record Audit(@Nullable String author, @Nullable String comment, String address) {}
}
