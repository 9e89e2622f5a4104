package io.winnow.table.commit;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The metadata that a client gives its upload.
 *
 * @param keepsEarlier whether it adds to what a client gave the segment that the upload replaces
 */
public record CustomMap(Map<String, String> entries, boolean keepsEarlier) {
    public static final CustomMap NONE = new CustomMap(Map.of(), false);

    /** These state facts about a file, and tasks and rescales act on them. */
    private static final Pattern MARK = Pattern.compile("(?s)(layout|refresh|rescale|lastWrite|\\w*Task)\\..*");

    public CustomMap {
        entries = Map.copyOf(entries);
        for (String key : entries.keySet()) {
            if (MARK.matcher(key).matches()) {
                throw new WinnowException(
                        ErrorCode.INVALID_REQUEST,
                        "The custom map's key " + key + " is one that Winnow or a task sets. Leave it out.");
            }
        }
    }

    /** The entries that a client may have set. */
    static Map<String, String> of(Segment segment) {
        Map<String, String> given = new HashMap<>(segment.metadata());
        given.keySet().removeIf(MARK.asMatchPredicate());
        return given;
    }

    Map<String, String> applied(Map<String, String> marks, @Nullable Segment earlier) {
        Map<String, String> metadata = new HashMap<>(keepsEarlier && earlier != null ? of(earlier) : Map.of());
        metadata.putAll(entries);
        metadata.putAll(marks);
        return metadata;
    }
}
