package io.winnow.s3;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.paginators.ListObjectsV2Iterable;

/**
 * A connection to S3, for any number of threads. Requests are retried. A missing key is a {@link
 * NoSuchFileException}; any other failure is an {@link IOException} whose message is for users.
 */
public final class S3Objects implements Closeable {
    private static final int LIST_PAGE_BYTES = 512 << 10;

    private final S3Settings settings;
    private final Deadlines deadlines;
    private @Nullable S3Client client;

    /** One version of an object. */
    public record Entry(S3Path path, long size, Instant lastModified, String etag) {}

    /** Sends nothing yet. */
    public S3Objects(S3Settings settings) {
        this(settings, Deadlines.USUAL);
    }

    S3Objects(S3Settings settings, Deadlines deadlines) {
        this.settings = settings;
        this.deadlines = deadlines;
    }

    /** The objects below a folder, at any depth, by key. The markers that some programs write for folders are left out. */
    public List<Entry> list(S3Path folder) throws IOException {
        return list(folder, null, Long.MAX_VALUE);
    }

    /** As {@link #list}, but it stops after this many. */
    public List<Entry> list(S3Path folder, long limit) throws IOException {
        return list(folder, null, limit);
    }

    /** As {@link #list}, but only those directly in the folder. */
    public List<Entry> children(S3Path folder) throws IOException {
        return list(folder, "/", Long.MAX_VALUE);
    }

    /** The names of the folders directly in one, in order. */
    public List<String> folders(S3Path folder) throws IOException {
        S3Client s3 = client("list", folder);
        int start = folder.folderPrefix().length();
        return S3Failure.attempt(
                "list",
                folder,
                () -> pages(s3, folder, "/").commonPrefixes().stream()
                        .map(each ->
                                each.prefix().substring(start, each.prefix().length() - 1))
                        .sorted()
                        .toList());
    }

    private List<Entry> list(S3Path folder, @Nullable String delimiter, long limit) throws IOException {
        S3Client s3 = client("list", folder);
        return S3Failure.attempt(
                "list",
                folder,
                () -> pages(s3, folder, delimiter).contents().stream()
                        .filter(object -> !object.key().endsWith("/"))
                        .limit(limit)
                        .map(object -> entry(folder.bucket(), object))
                        .sorted(Comparator.comparing(entry -> entry.path().key()))
                        .toList());
    }

    /** Each page is requested only when it is read. */
    private ListObjectsV2Iterable pages(S3Client s3, S3Path folder, @Nullable String delimiter) {
        return s3.listObjectsV2Paginator(request -> request.bucket(folder.bucket())
                .prefix(folder.folderPrefix())
                .delimiter(delimiter)
                .overrideConfiguration(deadlines.forBytes(LIST_PAGE_BYTES)));
    }

    /** The object as a listing would show it. Unlike a HEAD request, this tells a missing bucket from a missing key. */
    public Entry find(S3Path object) throws IOException {
        S3Client s3 = client("list", object);
        return S3Failure.attempt(
                        "list",
                        object,
                        () -> s3.listObjectsV2(request -> request.bucket(object.bucket())
                                .prefix(object.key())
                                .maxKeys(1)))
                .contents()
                .stream()
                .filter(found -> found.key().equals(object.key()))
                .findFirst()
                .map(found -> entry(object.bucket(), found))
                .orElseThrow(() -> new NoSuchFileException(object.toString()));
    }

    public InputStream open(S3Path object) throws IOException {
        return new Download(client("read", object), object, null, 0);
    }

    /** Fails if the object has changed since it was listed. */
    public InputStream open(Entry listed) throws IOException {
        return open(listed, 0);
    }

    private InputStream open(Entry listed, long start) throws IOException {
        return new Download(client("read", listed.path()), listed.path(), listed.etag(), start);
    }

    /**
     * Makes a file of the object's length that holds its Parquet footer, and may be a hole before that.
     *
     * @return whether the file holds all of the object
     */
    public boolean copyFooter(Entry listed, Path target) throws IOException {
        return FooterCopy.write(listed.size(), start -> open(listed, start), target);
    }

    private static Entry entry(String bucket, S3Object object) {
        return new Entry(new S3Path(bucket, object.key()), object.size(), object.lastModified(), object.eTag());
    }

    /** The object appears whole or not at all, and replaces any that was there. */
    public void put(S3Path object, InputStream content) throws IOException {
        new Upload(client("write", object), settings.writing(), deadlines, object).put(content);
    }

    /** Returns false, and changes nothing, if the key is taken. */
    public boolean putIfAbsent(S3Path object, byte[] content) throws IOException {
        return new Upload(client("write", object), settings.writing(), deadlines, object).putIfAbsent(content);
    }

    /** Deleting a missing key is not an error. */
    public void delete(S3Path object) throws IOException {
        S3Client s3 = client("delete", object);
        S3Failure.attempt(
                "delete",
                object,
                () -> s3.deleteObject(request -> request.bucket(object.bucket()).key(object.key())));
    }

    /** Built on first use, so that a missing region is reported like any other failure of that request. */
    private synchronized S3Client client(String verb, S3Path path) throws IOException {
        if (client == null) {
            client = S3Failure.attempt(verb, path, () -> Clients.of(settings, deadlines));
        }
        return client;
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
        }
    }
}
