package io.winnow.controller.sql;

import io.winnow.controller.rows.PinnedRead;
import io.winnow.query.sql.SqlError;
import io.winnow.query.sql.SqlException;
import io.winnow.table.state.Segment;
import io.winnow.table.store.LocalFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Segments' local files whose CRCs have been checked, so that each query need not fetch and check them again. The least
 * recently used go first. Safe for many threads.
 */
final class CheckedFiles {
    private static final int MAX_FILES = 200_000;

    private static final Duration IDLE_LIFE = Duration.ofHours(1);

    private final long maxCopyBytes;
    private final Clock clock;
    private final Map<String, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long copyBytes;

    private static final class Entry {
        final LocalFile file;
        final FileTime modified;
        final long copyBytes;
        int users;
        Instant lastUsed = Instant.MAX;

        Entry(LocalFile file, long bytes) throws IOException {
            this.file = file;
            this.modified = Files.getLastModifiedTime(file.path());
            this.copyBytes = file.isCopy() ? bytes : 0;
        }

        /** Only this class touches a copy. The store's own file may have been written to, repaired or deleted. */
        boolean isAsChecked() throws IOException {
            return file.isCopy()
                    || (Files.exists(file.path())
                            && Files.getLastModifiedTime(file.path()).equals(modified));
        }
    }

    CheckedFiles(long maxCopyBytes, Clock clock) {
        this.clock = clock;
        this.maxCopyBytes = maxCopyBytes;
    }

    /** The files of one query, which stay until it is closed. Safe for many threads. */
    final class Use implements Closeable {
        private final List<Entry> held = new ArrayList<>();
        private long expectedBytes;

        /** So that a query that cannot fit is refused before it has pushed out every other copy. */
        void expect(long bytes) {
            expectedBytes += bytes;
        }

        Path open(Segment segment, PinnedRead.Opener opener) throws IOException {
            synchronized (CheckedFiles.this) {
                Entry known = entries.get(segment.file());
                if (known != null && known.isAsChecked()) {
                    return hold(known);
                }
            }
            Entry opened = new Entry(opener.open(segment), segment.bytes());
            if (opened.file.isCopy() && expectedBytes > maxCopyBytes) {
                opened.file.close();
                throw tooMuch();
            }
            synchronized (CheckedFiles.this) {
                Entry meanwhile = entries.get(segment.file());
                if (meanwhile != null && meanwhile.file.isCopy()) {
                    opened.file.close();
                    return hold(meanwhile);
                }
                entries.put(segment.file(), opened);
                copyBytes += opened.copyBytes;
                Path path = hold(opened);
                if (!evict()) {
                    throw tooMuch();
                }
                return path;
            }
        }

        private Path hold(Entry entry) {
            entry.users++;
            held.add(entry);
            return entry.file.path().toAbsolutePath();
        }

        @Override
        public void close() throws IOException {
            synchronized (CheckedFiles.this) {
                Instant now = clock.instant();
                for (Entry entry : held) {
                    entry.users--;
                    entry.lastUsed = now;
                }
                evict();
            }
        }
    }

    private SqlException tooMuch() {
        return new SqlException(
                SqlError.LIMIT_EXCEEDED,
                "The running queries need more than %d bytes of segments from S3. Narrow this one by time, raise %s, or read the table through Iceberg."
                        .formatted(maxCopyBytes, QuerySettings.CACHE.key()));
    }

    /** A dropped segment is never used again, so this is also what removes purged rows. */
    synchronized void evictIdle() throws IOException {
        Instant since = clock.instant().minus(IDLE_LIFE);
        evictWhile(() -> true, entry -> entry.lastUsed.isBefore(since));
    }

    /** Returns whether the copies fit. */
    private boolean evict() throws IOException {
        evictWhile(() -> copyBytes > maxCopyBytes || entries.size() > MAX_FILES, entry -> true);
        return copyBytes <= maxCopyBytes;
    }

    private void evictWhile(BooleanSupplier more, Predicate<Entry> chosen) throws IOException {
        Iterator<Entry> oldestFirst = entries.values().iterator();
        while (more.getAsBoolean() && oldestFirst.hasNext()) {
            Entry entry = oldestFirst.next();
            if (entry.users == 0 && chosen.test(entry)) {
                oldestFirst.remove();
                copyBytes -= entry.copyBytes;
                entry.file.close();
            }
        }
    }
}
