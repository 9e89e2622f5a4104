package io.winnow.table.state;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a second reader found alike in a rewrite's inputs and outputs.
 *
 * @param digest of the rows in any order; null if the rewrite keeps only totals
 * @param totals by their SQL, such as {@code sum(delay)}
 */
public record ContentReceipt(
        long inputRows, long outputRows, @Nullable String digest, Map<String, String> totals) {
    public ContentReceipt {
        totals = Collections.unmodifiableMap(new TreeMap<>(totals));
    }
}
