package io.winnow.compact;

import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Path;
import io.winnow.s3.S3Settings;
import io.winnow.table.error.WinnowException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where IN and OUT are. The compaction itself sees only local folders: for a side that is on S3, it gets one in a
 * scratch folder, which closing this deletes.
 */
public final class Places implements Closeable {
    private final Path in;
    private final Path out;
    private final @Nullable Remote remote;

    private record Remote(
            S3Objects objects,
            Path scratch,
            @Nullable S3Input input,
            @Nullable S3Output output) {}

    private Places(Path in, Path out, @Nullable Remote remote) {
        this.in = in;
        this.out = out;
        this.remote = remote;
    }

    public static Places local(Path in, Path out) {
        return new Places(in, out, null);
    }

    /** Each of the two is a local path or starts with {@code s3://}. */
    public static Places of(String in, String out, S3Settings s3, Path temporaryFolder) throws IOException {
        S3Path source = onS3("IN", in);
        S3Path target = onS3("OUT", out);
        if (source == null && target == null) {
            return local(Path.of(in), Path.of(out));
        }
        if (source != null && target != null && (source.contains(target) || target.contains(source))) {
            throw Problems.usage(
                    "IN and OUT (" + target + ") overlap, and IN is never changed. Choose a new OUT beside it.");
        }
        if (source == null
                && Files.isDirectory(Path.of(in))
                && temporaryFolder.toRealPath().startsWith(Path.of(in).toRealPath())) {
            throw Problems.usage("The temporary folder " + temporaryFolder + " lies inside IN, which is never changed."
                    + " Choose another with --temp-dir.");
        }
        S3Objects objects = new S3Objects(s3);
        Path scratch =
                Files.createTempDirectory(temporaryFolder, "winnow-compact-").toRealPath();
        Path localIn = source == null ? Path.of(in) : Files.createDirectory(scratch.resolve("in"));
        Path localOut = target == null ? Path.of(out) : scratch.resolve("out");
        return new Places(
                localIn,
                localOut,
                new Remote(
                        objects,
                        scratch,
                        source == null ? null : new S3Input(objects, source, localIn),
                        target == null ? null : new S3Output(objects, target, localOut)));
    }

    private static @Nullable S3Path onS3(String name, String given) {
        try {
            if (S3Path.isMeantBy(given)) {
                return S3Path.parse(given);
            }
        } catch (IllegalArgumentException e) {
            throw Problems.usage(name + " is \"" + given + "\": " + e.getMessage() + ".");
        }
        if (given.matches("(?s)\\p{Alpha}[\\w+.-]+://.*")) {
            throw Problems.usage(name + " is \"" + given + "\": expected a local folder or s3://BUCKET/PREFIX.");
        }
        return null;
    }

    Path in() {
        return in;
    }

    Path out() {
        return out;
    }

    /** IN, as the user knows it. */
    public String inName() {
        S3Input input = input();
        return input == null ? in.toString() : input.folder().toString();
    }

    String outName() {
        S3Output output = output();
        return output == null ? out.toString() : output.folder().toString();
    }

    /** Checks OUT, and lists IN. Afterwards the footer of each listed file can be read under {@link #in}. */
    Listing list(CompactSettings settings) throws IOException, InterruptedException {
        Destination destination = Destination.check(settings);
        S3Output output = output();
        if (output != null) {
            output.requireEmpty();
        }
        S3Input input = input();
        return input == null ? Listing.of(settings, destination.path()) : input.list(settings);
    }

    /** The folder's files can be read whole until the result is closed. */
    Closeable fetch(Plan.Folder folder) throws IOException {
        S3Input input = input();
        return input == null ? () -> {} : input.fetch(folder);
    }

    /** Called once {@link #out} is whole. */
    void deliver() throws IOException, InterruptedException {
        S3Output output = output();
        if (output != null) {
            output.upload();
        }
    }

    /** The same failure, naming objects where it named their local copies. */
    WinnowException inUsersTerms(WinnowException failure) {
        if (remote == null) {
            return failure;
        }
        String message = failure.getMessage().replace(in.toString(), inName()).replace(out.toString(), outName());
        return new WinnowException(failure.code(), message, failure);
    }

    private @Nullable S3Input input() {
        return remote == null ? null : remote.input();
    }

    private @Nullable S3Output output() {
        return remote == null ? null : remote.output();
    }

    @Override
    public void close() throws IOException {
        if (remote != null) {
            remote.objects().close();
            Staging.deleteTree(remote.scratch());
        }
    }
}
