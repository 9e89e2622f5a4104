package io.winnow.system.fold;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Stands in for a partition's server: which file holds each key, and so how many valid rows each has. */
final class ValidRows {
    private static final class Holder {
        long valid;
        Holder movedTo;
    }

    private final List<Holder> byKey = new ArrayList<>();
    private final Map<String, Holder> byFile = new HashMap<>();

    /** Rows of a table without keys, which nothing supersedes. */
    void add(String file, long rows) {
        byFile.computeIfAbsent(file, absent -> new Holder()).valid += rows;
    }

    int keys() {
        return byKey.size();
    }

    long in(String file) {
        return byFile.get(file).valid;
    }

    /** @param key one that exists, or {@link #keys()} for a new one */
    void write(String file, int key) {
        Holder holder = byFile.computeIfAbsent(file, absent -> new Holder());
        holder.valid++;
        if (key == byKey.size()) {
            byKey.add(holder);
            return;
        }
        Holder before = byKey.set(key, holder);
        while (before.movedTo != null) {
            before = before.movedTo;
        }
        before.valid--;
    }

    void move(List<String> inputs, String output) {
        Holder copy = new Holder();
        byFile.put(output, copy);
        for (String input : inputs) {
            Holder source = byFile.get(input);
            copy.valid += source.valid;
            source.valid = 0;
            source.movedTo = copy;
        }
    }
}
