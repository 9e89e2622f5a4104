package io.winnow.segment.column;

import java.util.List;

/**
 * How the entries of a stored leaf become those of a leaf in a wider schema. For a nested field that a file lacks, the
 * stored leaf is a neighbour, which tells only where the lists and structs around the field are.
 *
 * @param definitions the target's level for each stored one
 * @param sharedDepth lists that hold both leaves; entries that repeat a deeper list are left out
 */
public record Conversion(Leaf target, List<Integer> definitions, int sharedDepth) {
    boolean carriesValues() {
        return definitions.get(definitions.size() - 1) == target.present();
    }
}
