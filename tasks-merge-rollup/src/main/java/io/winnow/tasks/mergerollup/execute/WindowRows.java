package io.winnow.tasks.mergerollup.execute;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.TaskContext;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of one of {@link WindowQuery}'s SELECTs. */
final class WindowRows implements Groups {
    private static final int BUCKET = 0;
    private static final int STANDS_FOR = 1;
    private static final int FIRST_ATTACHED = 3;

    private final RowReader rows;
    /** Where each of the table's columns is in a row. */
    private final int[] positions;

    private @Nullable Row current;
    private @Nullable Object previousBucket;

    WindowRows(TaskContext context, WindowQuery.Select select) throws IOException {
        List<Column> columns = context.table().columns();
        positions = IntStream.range(0, columns.size())
                .map(position -> {
                    int attached = select.attached().indexOf(columns.get(position));
                    return attached < 0 ? position : columns.size() + FIRST_ATTACHED + attached;
                })
                .toArray();
        rows = context.query(select.sql(), select.attached());
    }

    @Override
    public boolean next() throws IOException {
        previousBucket = current == null ? null : afterColumns(BUCKET);
        current = rows.next();
        return current != null;
    }

    @Override
    public @Nullable Object value(int position) {
        return requireNonNull(current).get(positions[position]);
    }

    @Override
    public boolean startsBucket() {
        return !Objects.equals(previousBucket, afterColumns(BUCKET));
    }

    @Override
    public long standsFor() {
        return (Long) requireNonNull(afterColumns(STANDS_FOR));
    }

    private @Nullable Object afterColumns(int offset) {
        return requireNonNull(current).get(positions.length + offset);
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
