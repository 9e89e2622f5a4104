package io.winnow.controller;

import io.winnow.cluster.Parts;
import io.winnow.cluster.RoleProperties;
import io.winnow.s3.S3Path;
import io.winnow.s3.S3Settings;
import io.winnow.s3.S3Store;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalStore;
import java.io.IOException;
import java.nio.file.Path;

/** Where the deep store is. No class of the AWS SDK is loaded until a bucket is opened. */
public sealed interface StoreLocation {
    /** @throws IllegalArgumentException saying what it expected */
    static StoreLocation parse(String text) {
        if (S3Path.isMeantBy(text)) {
            return new Bucket(S3Path.parse(text));
        }
        try {
            return new Folder(RoleProperties.localFolder(text));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("expected a local folder or s3://BUCKET/PREFIX", e);
        }
    }

    /** @param scratch a folder that each start empties */
    DeepStore open(Parts parts, S3Settings s3, Path scratch) throws IOException;

    record Folder(Path path) implements StoreLocation {
        @Override
        public DeepStore open(Parts parts, S3Settings s3, Path scratch) throws IOException {
            return new LocalStore(path);
        }
    }

    record Bucket(S3Path root) implements StoreLocation {
        @Override
        public DeepStore open(Parts parts, S3Settings s3, Path scratch) throws IOException {
            return parts.add(S3Store.open(root, s3, scratch));
        }
    }
}
