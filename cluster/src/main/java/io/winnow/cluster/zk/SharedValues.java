package io.winnow.cluster.zk;

import io.winnow.table.json.StoredFormat;
import java.util.Optional;

/** Small cluster-wide values that belong to no table, and that only the current leader can write. */
public interface SharedValues {
    <T> Optional<T> read(StoredFormat<T> format);

    <T> void write(StoredFormat<T> format, T value);
}
