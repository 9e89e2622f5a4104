package io.winnow.table.state;

import java.util.List;
import java.util.Map;
import org.pcollections.PSortedMap;
import org.pcollections.PVector;
import org.pcollections.TreePMap;
import org.pcollections.TreePVector;

/** Collections that share structure, so that a commit costs its own size and not the table's. */
final class Persistent {
    private Persistent() {}

    static <K extends Comparable<? super K>, V> PSortedMap<K, V> map(Map<K, V> map) {
        return map instanceof PSortedMap<K, V> persistent ? persistent : TreePMap.from(map);
    }

    static <E> PVector<E> list(List<E> list) {
        return TreePVector.from(list);
    }
}
