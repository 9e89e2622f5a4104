package io.winnow.segment.schema;

import io.winnow.segment.column.Conversion;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.ColumnLookup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the leaves of a union in one of the schemas that it was made from. */
final class NamedColumns implements ColumnLookup {
    private final Map<List<String>, Match> matches = new HashMap<>();
    private final int leafCount;
    private final boolean needsConversion;

    NamedColumns(ParquetSchema union, ParquetSchema stored) {
        List<List<Field>> storedPaths = Field.leafPaths(stored.fields());
        List<Leaf> storedLeaves = stored.leaves();
        Map<List<String>, Integer> firstChunkUnder = new HashMap<>();
        for (int chunk = 0; chunk < storedPaths.size(); chunk++) {
            List<String> keys = keys(storedPaths.get(chunk));
            for (int length = 1; length <= keys.size(); length++) {
                firstChunkUnder.putIfAbsent(keys.subList(0, length), chunk);
            }
        }
        Iterator<Leaf> leaves = union.leaves().iterator();
        for (List<Field> path : Field.leafPaths(union.fields())) {
            Leaf leaf = leaves.next();
            List<String> keys = keys(path);
            for (int shared = keys.size(); shared > 0; shared--) {
                Integer chunk = firstChunkUnder.get(keys.subList(0, shared));
                if (chunk != null) {
                    matches.put(
                            leaf.path(),
                            new Match(
                                    chunk,
                                    storedLeaves.get(chunk),
                                    conversion(leaf, path, storedPaths.get(chunk), shared)));
                    break;
                }
            }
        }
        this.leafCount = storedPaths.size();
        this.needsConversion = matches.values().stream().anyMatch(match -> match.conversion() != null);
    }

    private static List<String> keys(List<Field> path) {
        return path.stream().map(Field::key).toList();
    }

    /** @param matched how many fields, from the top, the two paths have in common */
    private static @Nullable Conversion conversion(Leaf leaf, List<Field> path, List<Field> stored, int matched) {
        ValueType storedType = stored.get(matched - 1).type();
        boolean sameType = storedType.equals(path.get(matched - 1).type());
        // A field of nulls has no values to convert, so it counts as missing.
        int shared = !sameType && storedType.isAlwaysNull() ? matched - 1 : matched;
        List<Integer> definitions = new ArrayList<>();
        int level = 0;
        int depth = 0;
        for (int i = 0; i < stored.size(); i++) {
            if (!stored.get(i).isRequired()) {
                definitions.add(level);
            }
            if (i < shared) {
                level += path.get(i).isRequired() ? 0 : 1;
                depth += path.get(i).isRepeated() ? 1 : 0;
            }
        }
        definitions.add(level);
        boolean unchanged = sameType && shared == path.size() && definitions.size() == leaf.present() + 1;
        return unchanged ? null : new Conversion(leaf, List.copyOf(definitions), depth);
    }

    @Override
    public int leafCount() {
        return leafCount;
    }

    @Override
    public boolean needsConversion() {
        return needsConversion;
    }

    @Override
    public Optional<Match> find(Leaf leaf) {
        return Optional.ofNullable(matches.get(leaf.path()));
    }
}
