package io.winnow.table.state;

import java.util.List;
import java.util.stream.Stream;

/** Lists that keep only their latest items, oldest first. */
final class Latest {
    private Latest() {}

    /** The list with one more item, and without its oldest if it was full. */
    static <E> List<E> plus(List<E> items, E item, int kept) {
        return Stream.concat(items.stream().skip(items.size() < kept ? 0 : 1), Stream.of(item))
                .toList();
    }
}
