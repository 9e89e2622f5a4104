package io.winnow.s3;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An object, or a folder of objects. As text it is {@code s3://bucket/key}, with the key as it is and not
 * percent-encoded, which is how the AWS command line writes it.
 *
 * @param key empty for the whole bucket
 */
public record S3Path(String bucket, String key) {
    private static final Pattern SCHEME = Pattern.compile("(?i)s3a?:");
    private static final Pattern TEXT = Pattern.compile(SCHEME + "//(\\w[\\w.-]{1,254})(?:/(.*?)/*)?", Pattern.DOTALL);

    /** Whether the text is meant for {@link #parse}, well formed or not. */
    public static boolean isMeantBy(String text) {
        return SCHEME.matcher(text).lookingAt();
    }

    /**
     * Takes Hadoop's {@code s3a://} too. A slash at the end makes no difference.
     *
     * @throws IllegalArgumentException saying what it expected
     */
    public static S3Path parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("expected s3://BUCKET or s3://BUCKET/PREFIX");
        }
        return new S3Path(parts.group(1), parts.group(2) == null ? "" : parts.group(2));
    }

    public S3Path resolve(String relative) {
        return new S3Path(bucket, folderPrefix() + relative);
    }

    /** The other's key from this folder on, or empty if it is not below this folder. */
    public Optional<String> relativize(S3Path other) {
        return bucket.equals(other.bucket) && other.key.startsWith(folderPrefix())
                ? Optional.of(other.key.substring(folderPrefix().length()))
                : Optional.empty();
    }

    /** Whether the other is this, or below it. */
    public boolean contains(S3Path other) {
        return equals(other) || relativize(other).isPresent();
    }

    /** Percent-encoded, unlike {@link #toString}. */
    public URI uri() {
        try {
            return new URI("s3", bucket, "/" + key, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    String folderPrefix() {
        return key.isEmpty() ? "" : key + "/";
    }

    @Override
    public String toString() {
        return "s3://" + bucket + (key.isEmpty() ? "" : "/" + key);
    }
}
