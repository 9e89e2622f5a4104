package io.winnow.system.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.s3.S3Path;
import io.winnow.s3.S3Settings;
import io.winnow.s3.S3Store;
import io.winnow.system.support.SeaweedFs;
import io.winnow.table.store.DeepStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

class S3StoreTest extends DeepStoreContract {
    private SeaweedFs s3;
    private S3Path root;
    private S3Store opened;

    @Override
    DeepStore open() throws IOException {
        s3 = SeaweedFs.shared();
        root = s3.newFolder();
        opened = S3Store.open(root, settingsWith("multiPartUploadPartSize", Integer.toString(PART)), copies);
        return opened;
    }

    @AfterEach
    void close() {
        if (opened != null) {
            opened.close();
        }
    }

    @Override
    byte[] readElsewhere(String uri) throws IOException {
        return s3.read(S3Path.parse(uri));
    }

    @Override
    void writeElsewhere(String name) throws IOException {
        s3.put(root.resolve(name), new byte[0]);
    }

    @Test
    void partsGoUpAsTheyAreReadAndAnInterruptAbortsThem() throws IOException {
        List<String> midway = new ArrayList<>();
        InputStream interrupting = new InputStream() {
            @Override
            public int read() {
                midway.addAll(unfinishedUploads());
                Thread.currentThread().interrupt();
                return -1;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return read();
            }
        };
        InputStream content = new SequenceInputStream(new ByteArrayInputStream(noise(PART + 1)), interrupting);

        assertThatThrownBy(() -> store.put("t/a", content)).isInstanceOf(IOException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(midway).containsExactly(root.key() + "/t/a");
        assertThat(unfinishedUploads()).isEmpty();
        assertThat(s3.objects().list(root)).isEmpty();
    }

    @Test
    void aMissingBucketIsNamedAndIsNotAMissingFile() {
        S3Path elsewhere = S3Path.parse("s3://mistyped/store");

        assertThatThrownBy(() -> S3Store.open(elsewhere, s3.settings(), copies))
                .hasMessageContainingAll("s3://mistyped/store", "there is no such bucket");
        assertThatThrownBy(() -> s3.read(elsewhere))
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(NoSuchFileException.class);
    }

    @ParameterizedTest
    @CsvSource({"accessKey, does not know the access key", "secretKey, secret key does not go with the access key"})
    void wrongCredentialsAreNamed(String key, String words) {
        assertThatThrownBy(() -> S3Store.open(root, settingsWith(key, "mistyped"), copies))
                .hasMessageContainingAll(root.toString(), words)
                .hasMessageNotContaining("mistyped");
    }

    private List<String> unfinishedUploads() {
        return s3.sdk().listMultipartUploads(request -> request.bucket(root.bucket())).uploads().stream()
                .map(MultipartUpload::key)
                .filter(key -> key.startsWith(root.key() + "/"))
                .toList();
    }

    private S3Settings settingsWith(String key, String value) {
        Map<String, String> properties = new HashMap<>(s3.properties(""));
        properties.put(key, value);
        return S3Settings.parse("", properties);
    }
}
