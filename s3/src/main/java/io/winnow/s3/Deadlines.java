package io.winnow.s3;

import java.time.Duration;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;

/**
 * How long a request may take. A commit holds its table's lock meanwhile, and a socket's timeout is not enough: it
 * covers neither a body that the store stops reading nor an answer that trickles. A download's time ends with its headers.
 *
 * @param attempt for one attempt that carries next to nothing
 */
record Deadlines(Duration attempt) {
    static final Deadlines USUAL = new Deadlines(Duration.ofSeconds(10));

    /** Several transfers may share a slow line. */
    private static final int SLOWEST_BYTES_PER_SECOND = 32 << 10;

    /** For all attempts together. */
    Duration request() {
        return attempt.multipliedBy(3);
    }

    AwsRequestOverrideConfiguration forBytes(long bytes) {
        Deadlines longer = new Deadlines(attempt.plusSeconds(bytes / SLOWEST_BYTES_PER_SECOND));
        return AwsRequestOverrideConfiguration.builder()
                .apiCallAttemptTimeout(longer.attempt())
                .apiCallTimeout(longer.request())
                .build();
    }
}
