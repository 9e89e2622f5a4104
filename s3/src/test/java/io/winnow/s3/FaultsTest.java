package io.winnow.s3;

import static io.winnow.s3.FaultyS3.Fault.BREAKS_BODY;
import static io.winnow.s3.FaultyS3.Fault.BUSY;
import static io.winnow.s3.FaultyS3.Fault.CONFLICT;
import static io.winnow.s3.FaultyS3.Fault.HANGS;
import static io.winnow.s3.FaultyS3.Fault.IGNORES_HEADERS;
import static io.winnow.s3.FaultyS3.Fault.LOSES_REPLY;
import static io.winnow.s3.FaultyS3.Fault.NONE;
import static io.winnow.s3.FaultyS3.Fault.OTHER_REGION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.s3.FaultyS3.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FaultsTest {
    private static final S3Path ROOT = S3Path.parse("s3://bucket/root");

    @TempDir
    Path copies;

    private final byte[] content = new byte[100_000];
    private FaultyS3 s3;
    private S3Store store;

    @BeforeEach
    void start() throws IOException {
        new Random(1).nextBytes(content);
        s3 = new FaultyS3();
        store = S3Store.open(ROOT, s3.settings(Map.of("multiPartUploadPartSize", "5MB")), copies);
    }

    @AfterEach
    void stop() {
        store.close();
        s3.close();
    }

    @Test
    void aBusyStoreAndAConflictAreAskedAgain() throws IOException {
        s3.script(BUSY, CONFLICT);

        assertThat(store.putIfAbsent("a", content)).isTrue();

        assertThat(s3.requests).hasSize(3);
        assertThat(store.read("a")).isEqualTo(content);
    }

    @Test
    void aWriterWhoseReplyIsLostStillLearnsWhetherItWon() throws IOException {
        s3.script(LOSES_REPLY);
        assertThat(store.putIfAbsent("a", content)).isTrue();
        assertThat(s3.requests)
                .map(Request::line)
                .filteredOn(line -> line.startsWith("PUT"))
                .hasSize(2);

        s3.script(LOSES_REPLY);
        assertThat(store.putIfAbsent("a", content)).isFalse();
    }

    @Test
    void aSilentStoreIsGivenUpOnButADownloadMayTakeLonger() throws IOException {
        store.put("a", content);
        try (S3Objects hasty = new S3Objects(s3.settings(Map.of()), new Deadlines(Duration.ofMillis(500)));
                InputStream slow = hasty.open(ROOT.resolve("a"))) {
            s3.script(HANGS, HANGS, HANGS);

            assertThatThrownBy(() -> hasty.putIfAbsent(ROOT.resolve("b"), new byte[1]))
                    .hasMessage("Cannot write s3://bucket/root/b: the store did not answer in time");

            assertThat(Thread.interrupted()).isFalse();
            assertThat(slow.readAllBytes()).isEqualTo(content);
            assertThat(s3.requests).isEmpty();
        }
    }

    @Test
    void aStoreThatIgnoresIfNoneMatchIsRefused() {
        s3.script(NONE, IGNORES_HEADERS, IGNORES_HEADERS);

        assertThatThrownBy(() -> S3Store.open(ROOT, s3.settings(Map.of()), copies))
                .hasMessageContaining("s3://bucket/root ignores If-None-Match");
        assertThat(s3.isEmpty()).isTrue();
    }

    @Test
    void aWrongRegionIsToldTheRightOne() {
        s3.script(OTHER_REGION);

        assertThatThrownBy(() -> S3Store.open(ROOT, s3.settings(Map.of()), copies))
                .hasMessageEndingWith("the bucket is in another region. Set the region to eu-west-3");
    }

    @Test
    void aDownloadGoesOnWhereItBroke() throws IOException {
        store.put("a", content);
        s3.script(BREAKS_BODY, BREAKS_BODY);

        assertThat(store.read("a")).isEqualTo(content);

        assertThat(s3.requests)
                .map(request -> request.headers().getFirst("Range"))
                .containsExactly(null, "bytes=50000-", "bytes=75000-");
    }

    @Test
    void aDownloadNeverJoinsTwoVersions() throws IOException {
        store.put("a", content);
        s3.script(BREAKS_BODY);

        try (InputStream first = store.open("a")) {
            store.put("a", new byte[content.length]);
            assertThatThrownBy(first::readAllBytes).hasMessageContaining("another program has changed it");
        }
    }

    @Test
    void aFailedDownloadLeavesNoCopy() throws IOException {
        store.put("a", content);
        s3.script(BREAKS_BODY, IGNORES_HEADERS);

        assertThatThrownBy(() -> store.localFile("a")).hasMessageContaining("ignores the Range header");
        assertThat(copies).isEmptyDirectory();
    }

    @Test
    void anUploadWhosePartIsRefusedIsAborted() {
        s3.script(NONE, NONE, OTHER_REGION);

        assertThatThrownBy(() -> store.put("a", new byte[6 << 20])).isInstanceOf(IOException.class);

        assertThat(s3.requests).map(Request::line).hasSize(4).endsWith("DELETE /bucket/root/a?uploadId=u1");
    }

    @Test
    void encryptionAndTheOwnersGrantGoWithEveryNewObject() throws IOException {
        S3Settings settings = s3.settings(Map.of(
                "serverSideEncryption", "aws:kms",
                "ssekmsKeyId", "key-1",
                "disableAcl", "false",
                "multiPartUploadPartSize", "5MB"));
        s3.script();
        try (S3Store encrypted = S3Store.open(ROOT, settings, copies)) {
            encrypted.put("small", content);
            encrypted.put("large", new byte[6 << 20]);
        }

        assertThat(s3.requests)
                .filteredOn(request -> request.line().matches("PUT [^?]*|POST .*\\?uploads"))
                .hasSize(4)
                .map(Request::headers)
                .allSatisfy(headers -> {
                    assertThat(headers.getFirst("x-amz-server-side-encryption")).isEqualTo("aws:kms");
                    assertThat(headers.getFirst("x-amz-server-side-encryption-aws-kms-key-id"))
                            .isEqualTo("key-1");
                    assertThat(headers.getFirst("x-amz-acl")).isEqualTo("bucket-owner-full-control");
                });
    }
}
