package io.winnow.s3;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Configures the SDK's client. */
final class Clients {
    static final int ATTEMPTS = 5;
    /** Every download that a controller passes on holds one. */
    private static final int CONNECTIONS = 512;

    private Clients() {}

    static S3Client of(S3Settings settings, Deadlines deadlines) {
        boolean elsewhere = settings.endpoint() != null
                || System.getenv("AWS_ENDPOINT_URL_S3") != null
                || System.getenv("AWS_ENDPOINT_URL") != null;
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(Apache5HttpClient.builder()
                        .maxConnections(CONNECTIONS)
                        .connectionTimeout(Duration.ofSeconds(5)))
                .overrideConfiguration(client -> client.apiCallAttemptTimeout(deadlines.attempt())
                        .apiCallTimeout(deadlines.request())
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .retryOnException(Clients::isRace)
                                .build()))
                .forcePathStyle(requireNonNullElse(settings.pathStyle(), elsewhere))
                // Many stores know neither trailing checksums nor signed chunks. All check the Content-MD5 that we
                // send.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false));
        if (settings.endpoint() != null) {
            builder.endpointOverride(settings.endpoint());
        }
        if (settings.region() != null) {
            builder.region(Region.of(settings.region()));
        } else if (elsewhere) {
            // The machine's region says nothing about another store, and most of those take any.
            builder.region(new AwsRegionProviderChain(
                            new SystemSettingsRegionProvider(), new AwsProfileRegionProvider(), () -> Region.US_EAST_1)
                    .getRegion());
        }
        S3Settings.Keys keys = settings.keys();
        if (keys != null) {
            builder.credentialsProvider(
                    StaticCredentialsProvider.create(AwsBasicCredentials.create(keys.accessKey(), keys.secretKey())));
        }
        return builder.build();
    }

    /** S3's answer to one of two conditional writes that overlap. Sent again, it gets a verdict. */
    private static boolean isRace(Throwable failure) {
        return failure instanceof S3Exception refusal && S3Failure.code(refusal).equals("ConditionalRequestConflict");
    }
}
