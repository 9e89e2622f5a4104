package io.winnow.s3;

import static java.util.Objects.requireNonNullElse;

import io.winnow.table.secret.Secrets;
import io.winnow.table.store.RemoteStoreException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A request that failed after its retries. The message is for users. */
public final class S3Failure extends RemoteStoreException {
    private static final long serialVersionUID = 1L;

    S3Failure(String verb, S3Path path, String why, @Nullable Throwable cause) {
        super("Cannot " + verb + " " + path + ": " + why, cause);
    }

    /**
     * Only a missing key is a {@link NoSuchFileException}. A missing bucket is not, since callers take that exception
     * for a fact about one file.
     */
    static <T> T attempt(String verb, S3Path path, Supplier<T> request) throws IOException {
        try {
            return request.get();
        } catch (S3Exception refusal) {
            if (code(refusal).equals("NoSuchKey")) {
                throw (IOException) new NoSuchFileException(path.toString()).initCause(refusal);
            }
            throw new S3Failure(verb, path, inWords(refusal), refusal);
        } catch (ApiCallTimeoutException | ApiCallAttemptTimeoutException silence) {
            throw new S3Failure(verb, path, "the store did not answer in time.", silence);
        } catch (SdkException failure) {
            throw new S3Failure(verb, path, inWords(failure), failure);
        }
    }

    static String code(S3Exception refusal) {
        return refusal.awsErrorDetails() == null
                ? ""
                : requireNonNullElse(refusal.awsErrorDetails().errorCode(), "");
    }

    /** Whether {@code If-Match} or {@code If-None-Match} did not hold. */
    boolean isUnmetCondition() {
        return getCause() instanceof S3Exception refusal && refusal.statusCode() == 412;
    }

    public boolean isAccessDenied() {
        return getCause() instanceof S3Exception refusal && code(refusal).equals("AccessDenied");
    }

    private static String inWords(S3Exception refusal) {
        String code = code(refusal);
        return switch (code) {
            case "NoSuchBucket" -> "there is no such bucket. Create it, or check its name and the endpoint.";
            case "InvalidAccessKeyId" ->
                "the store does not know the access key. Check the credentials and the endpoint.";
            case "SignatureDoesNotMatch" -> "the secret key does not go with the access key. Check the credentials.";
            case "ExpiredToken", "InvalidToken" -> "the credentials have expired or are not valid. Renew them.";
            case "AccessDenied" ->
                "access is denied. Check the credentials, and what the bucket's policy lets them do.";
            case "PermanentRedirect", "AuthorizationHeaderMalformed", "IllegalLocationConstraintException" ->
                "the bucket is in another region. Set the region to "
                        + refusal.awsErrorDetails()
                                .sdkHttpResponse()
                                .firstMatchingHeader("x-amz-bucket-region")
                                .orElse("the bucket's")
                        + ".";
            case "PreconditionFailed" -> "another program has changed it meanwhile.";
            case "" -> "the answer was HTTP " + refusal.statusCode() + ", and not S3's. Check the endpoint.";
            default ->
                "the store answered %d %s: %s"
                        .formatted(
                                refusal.statusCode(),
                                code,
                                refusal.awsErrorDetails().errorMessage());
        };
    }

    /** The SDK has no types for these two, and its text lists every place in which it looked. */
    private static String inWords(SdkException failure) {
        String text = String.valueOf(failure.getMessage());
        if (text.startsWith("Unable to load credentials from any")) {
            return "no credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or give"
                    + " the machine a role.";
        }
        if (text.startsWith("Unable to load region from any")) {
            return "no region was found. Set the region, or AWS_REGION.";
        }
        return Secrets.mask(text);
    }

    @Override
    public String toString() {
        return String.valueOf(getMessage());
    }
}
