package io.winnow.controller.files;

import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Path;
import io.winnow.table.config.FileSources;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The only way to a file that is to be loaded. Every call holds its location against the roots again. */
public final class InputFiles {
    static final int MAX_LISTED = 500_000;

    private final InputRoots roots;
    private final FileStore local = new LocalFiles();
    private final FileStore buckets;

    /** @param folder in the form that the files' URIs start with */
    record Listing(String folder, List<FoundFile> files) {}

    public InputFiles(InputRoots roots, S3Objects objects) {
        this.roots = roots;
        this.buckets = new BucketFiles(objects);
    }

    /** @throws WinnowException INVALID_REQUEST if it may not be read */
    public String admit(String location) {
        try {
            return roots.admit(location);
        } catch (IllegalArgumentException e) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, String.valueOf(e.getMessage()), e);
        }
    }

    Listing list(String location) {
        String folder = admit(location);
        List<String> own = roots.resolvedOwn();
        List<FoundFile> files = new ArrayList<>();
        try {
            storeOf(folder).list(folder, uri -> own.stream().anyMatch(shut -> InputRoots.holds(shut, uri)), file -> {
                if (files.size() == MAX_LISTED) {
                    throw tooMany(location);
                }
                files.add(file);
            });
        } catch (IOException e) {
            throw failure(location, e);
        }
        return new Listing(folder, files);
    }

    /** Empty if the URI no longer names a plain file, or names it by way of a link. */
    Optional<FoundFile> find(String uri) {
        try {
            return admit(uri).equals(uri)
                    ? Optional.of(storeOf(uri).find(uri)).filter(file -> file.kind() == FoundFile.Kind.FILE)
                    : Optional.empty();
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure(uri, e);
        }
    }

    /** @param uri as {@link #admit} gave it */
    public InputStream open(String uri, long maxBytes) {
        FoundFile file = find(uri)
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.NOT_FOUND, "There is no file at " + uri + " that the controller can read."));
        if (file.bytes() > maxBytes) {
            throw new WinnowException(
                    ErrorCode.TOO_LARGE,
                    "%s is over a request's limit of %d bytes. Load it with %s."
                            .formatted(uri, maxBytes, FileSources.TASK_TYPE));
        }
        try {
            return storeOf(uri).open(uri);
        } catch (IOException e) {
            throw failure(uri, e);
        }
    }

    static WinnowException tooMany(String location) {
        return new WinnowException(
                ErrorCode.TOO_LARGE,
                "%s holds over %d files. Move loaded ones away, or name folders further down."
                        .formatted(location, MAX_LISTED));
    }

    private FileStore storeOf(String uri) {
        return uri.startsWith(InputRoots.S3) ? buckets : local;
    }

    private static WinnowException failure(String location, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new WinnowException(
                    ErrorCode.NOT_FOUND, "The controller finds nothing at " + location + ". Check the name.", cause);
        }
        if (cause instanceof AccessDeniedException) {
            return new WinnowException(
                    ErrorCode.INVALID_REQUEST, "The controller may not read " + location + ". Give it access.", cause);
        }
        return new WinnowException(
                ErrorCode.NOT_READY,
                S3Path.isMeantBy(location) ? cause.toString() : "Cannot read " + location + ": " + cause + ".",
                cause);
    }
}
