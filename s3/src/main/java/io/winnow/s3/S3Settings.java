package io.winnow.s3;

import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.spi.settings.Units;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.secret.Secrets;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach S3. What is null is left to the SDK, which looks in the environment, the AWS profile and the machine's
 * role.
 */
public record S3Settings(
        @Nullable String region,
        @Nullable URI endpoint,
        @Nullable Boolean pathStyle,
        @Nullable Keys keys,
        Writing writing) {
    /** Before each of a controller's properties. */
    public static final String CONTROLLER_PREFIX = "pinot.controller.storage.factory.s3.";

    private static final int MIN_PART_BYTES = 5 << 20;
    private static final int MAX_PART_BYTES = 1 << 30;

    public record Keys(String accessKey, String secretKey) {
        @Override
        public String toString() {
            return Secrets.MASK;
        }
    }

    /** @param partBytes a larger object goes up in parts of this size, and an upload holds one in memory */
    public record Writing(
            int partBytes,
            @Nullable String encryption,
            @Nullable String kmsKeyId,
            boolean grantsBucketOwner) {}

    /** The settings, each with the prefix before Pinot's name for it. */
    public static List<Setting<?>> declared(String prefix) {
        return new Declared(prefix).all();
    }

    /** Reads the keys that {@link #declared} has for this prefix, which may be empty. Of the rest, it refuses a role. */
    public static S3Settings parse(String prefix, Map<String, String> given) {
        try {
            refuseRole(prefix, given);
            return new Declared(prefix).parse(given);
        } catch (InvalidSettingException e) {
            throw new WinnowException(ErrorCode.INVALID_PROPERTY, e.getMessage() + ".", e);
        }
    }

    /** A warning would not do: the bucket would be used under another identity than the one asked for. */
    private static void refuseRole(String prefix, Map<String, String> given) {
        String role = prefix + "roleArn";
        String enabled = prefix + "iamRoleBasedAccessEnabled";
        boolean named = !given.getOrDefault(role, "").isBlank();
        if (!given.getOrDefault(enabled, String.valueOf(named)).strip().equalsIgnoreCase("false")) {
            throw new InvalidSettingException("A role is not assumed by " + role + " or " + enabled
                    + ". Remove them, and name the role as role_arn in the AWS profile");
        }
    }

    private static final class Declared {
        private final Setting<String> region;
        private final Setting<URI> endpoint;
        private final Setting<Boolean> pathStyle;
        private final Setting<String> accessKey;
        private final Setting<String> secretKey;
        private final Setting<Integer> partSize;
        private final Setting<String> encryption;
        private final Setting<String> kmsKeyId;
        private final Setting<Boolean> disableAcl;

        Declared(String prefix) {
            region = Setting.of(
                    prefix + "region",
                    "name",
                    "The bucket's region. If not set, that of AWS_REGION, the AWS profile or the machine.",
                    text -> matching(text, "[\\w-]+", "a region such as eu-west-1"));
            endpoint = Setting.of(
                    prefix + "endpoint", "URL", "The address of a store other than Amazon's.", Declared::url);
            pathStyle = Setting.flag(
                    prefix + "pathStyleAccess",
                    "Whether the bucket goes in a request's path, not in its host name. If not set, it does with an"
                            + " endpoint.");
            accessKey = Setting.text(prefix + "accessKey", "If not set, the AWS SDK's usual credentials are used.");
            secretKey = Setting.text(prefix + "secretKey", "Goes with accessKey.");
            partSize = Setting.of(
                            prefix + "multiPartUploadPartSize",
                            "size",
                            "A larger file is uploaded in at most 10,000 parts of this size. Each upload holds one"
                                    + " part in memory.",
                            Declared::partBytes)
                    .withDefault("8MB");
            encryption = Setting.of(
                    prefix + "serverSideEncryption",
                    "AES256, aws:kms, aws:kms:dsse",
                    "How S3 encrypts new files. If not set, as the bucket says.",
                    text -> matching(text, "AES256|aws:kms(:dsse)?", "AES256, aws:kms or aws:kms:dsse"));
            kmsKeyId = Setting.text(prefix + "ssekmsKeyId", "The KMS key for serverSideEncryption.");
            disableAcl = Setting.flag(
                            prefix + "disableAcl", "If false, new files give the bucket's owner full control.")
                    .withDefault("true");
        }

        List<Setting<?>> all() {
            return List.of(
                    region, endpoint, pathStyle, accessKey, secretKey, partSize, encryption, kmsKeyId, disableAcl);
        }

        S3Settings parse(Map<String, String> given) {
            TaskSettings values = TaskSettings.parse(all(), given);
            String access = values.find(accessKey).orElse("");
            String secret = values.find(secretKey).orElse("");
            if (access.isEmpty() != secret.isEmpty()) {
                throw new InvalidSettingException(
                        "Set both " + accessKey.key() + " and " + secretKey.key() + ", or neither");
            }
            if (values.find(kmsKeyId).isPresent()
                    && !values.find(encryption).orElse("").startsWith("aws:kms")) {
                throw new InvalidSettingException(kmsKeyId.key() + " needs " + encryption.key() + "=aws:kms");
            }
            return new S3Settings(
                    values.find(region).orElse(null),
                    values.find(endpoint).orElse(null),
                    values.find(pathStyle).orElse(null),
                    access.isEmpty() ? null : new Keys(access, secret),
                    new Writing(
                            values.get(partSize),
                            values.find(encryption).orElse(null),
                            values.find(kmsKeyId).orElse(null),
                            !values.get(disableAcl)));
        }

        private static String matching(String text, String pattern, String expected) {
            if (!text.matches(pattern)) {
                throw new IllegalArgumentException("expected " + expected);
            }
            return text;
        }

        private static URI url(String text) {
            URI url = URI.create(matching(text, "https?://[^\\s@?#]+", "http://HOST[:PORT] or https://HOST[:PORT]"));
            if (url.getHost() == null) {
                throw new IllegalArgumentException("expected a host name of letters, digits, '-' and '.'");
            }
            return url;
        }

        private static int partBytes(String text) {
            long bytes = Units.parseSize(text);
            if (bytes < MIN_PART_BYTES || bytes > MAX_PART_BYTES) {
                throw new IllegalArgumentException("expected a size from 5MB to 1GB");
            }
            return (int) bytes;
        }
    }
}
