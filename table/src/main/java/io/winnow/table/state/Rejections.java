package io.winnow.table.state;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The messages of a stream that did not become rows.
 *
 * @param total ever, including those whose files have gone
 * @param files one for each batch that had any, oldest first
 */
public record Rejections(long total, List<File> files) {
    public static final Rejections NONE = new Rejections(0, List.of());
    public static final Duration LIFE = Duration.ofDays(7);
    public static final int MAX_FILES = 1_000;
    public static final long MAX_BYTES = 256L << 20;

    public record File(String key, int messages, long bytes, Instant at) {}

    public Rejections {
        files = List.copyOf(files);
    }

    public long kept() {
        return files.stream().mapToLong(File::messages).sum();
    }

    /** How many of the oldest files are past a limit. The newest is held only to its age. */
    public int excess(Instant now) {
        long bytes = 0;
        for (int newer = 0; newer < files.size(); newer++) {
            File file = files.get(files.size() - 1 - newer);
            bytes += file.bytes();
            if (newer >= MAX_FILES
                    || (newer > 0 && bytes > MAX_BYTES)
                    || file.at().plus(LIFE).isBefore(now)) {
                return files.size() - newer;
            }
        }
        return 0;
    }

    public Rejections with(@Nullable File added) {
        return added == null
                ? this
                : new Rejections(
                        total + added.messages(),
                        Stream.concat(files.stream(), Stream.of(added)).toList());
    }

    public Rejections withoutOldest(int count) {
        return new Rejections(total, files.subList(count, files.size()));
    }
}
