package io.winnow.compact;

import io.winnow.s3.S3Failure;
import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Path;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * OUT on S3, which has no rename. So the outputs go up only when all are written and checked, and a marker lies among
 * them for as long as some may be missing. The marker also keeps a second run out.
 */
record S3Output(S3Objects objects, S3Path folder, Path written) {
    private static final String MARKER = "_INCOMPLETE";
    /** Each holds a part in memory. */
    private static final int TRANSFERS = 4;

    void requireEmpty() throws IOException {
        if (!objects.list(folder, 1).isEmpty()) {
            throw notEmpty();
        }
        for (String key = folder.key(); !key.isEmpty(); key = key.substring(0, Math.max(0, key.lastIndexOf('/')))) {
            refuseFile(new S3Path(folder.bucket(), key));
        }
    }

    /** A store that has real folders, such as SeaweedFS, would turn the object into one. */
    private void refuseFile(S3Path path) throws IOException {
        try {
            if (objects.find(path).size() > 0) {
                throw Problems.usage(path + " is a file, so OUT cannot be a folder there. Choose a new prefix.");
            }
        } catch (NoSuchFileException free) {
            // As it should be.
        } catch (S3Failure failure) {
            // The user's rights may end at OUT.
            if (!failure.isAccessDenied()) {
                throw failure;
            }
        }
    }

    void upload() throws IOException, InterruptedException {
        List<Path> files;
        try (Stream<Path> tree = Files.walk(written)) {
            files = tree.filter(Files::isRegularFile).sorted().toList();
        }
        S3Path marker = folder.resolve(MARKER);
        if (!objects.putIfAbsent(marker, new byte[0])) {
            throw notEmpty();
        }
        Queue<S3Path> begun = new ConcurrentLinkedQueue<>();
        try {
            if (objects.list(folder, 2).size() > 1) {
                throw notEmpty();
            }
            Parallel.map(files, TRANSFERS, file -> {
                S3Path object = folder.resolve(written.relativize(file).toString());
                begun.add(object);
                try (InputStream content = Files.newInputStream(file)) {
                    objects.put(object, content);
                }
                return object;
            });
            objects.delete(marker);
        } catch (IOException | InterruptedException | RuntimeException | Error failure) {
            begun.add(marker);
            takeBack(begun, failure);
            throw failure;
        }
    }

    /** In order, and stopping at a failure, so that the marker goes last or stays. */
    private void takeBack(Queue<S3Path> begun, Throwable failure) {
        boolean interrupted = Thread.interrupted();
        try {
            for (S3Path object : begun) {
                objects.delete(object);
            }
        } catch (IOException e) {
            throw new WinnowException(
                    ErrorCode.OUTCOME_UNKNOWN,
                    "The upload did not finish (%s), and what it left cannot be deleted. Remove %s, and run again."
                            .formatted(failure, folder),
                    e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private WinnowException notEmpty() {
        return Problems.usage("OUT (" + folder + ") is not empty. Choose a new prefix, or remove what is under it.");
    }
}
