package io.winnow.controller.files;

import java.time.Instant;

/**
 * What a listing says of one entry.
 *
 * @param uri in the form that {@link InputRoots} gives
 * @param stamp changes when the content does
 */
record FoundFile(String uri, Kind kind, long bytes, Instant modifiedAt, String stamp) {
    enum Kind {
        FILE,
        LINK,
        /** Not open to the controller, or a pipe or a device. */
        UNREADABLE
    }
}
