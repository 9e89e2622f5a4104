package io.winnow.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.error.WinnowException;
import io.winnow.table.secret.Secrets;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class S3SettingsTest {
    private static final String PREFIX = S3Settings.CONTROLLER_PREFIX;

    @ParameterizedTest
    @CsvSource({
        "endpoint, 127.0.0.1:9000, expected http://HOST",
        "endpoint, http://my_store:9000, expected a host name",
        "region, eu west, expected a region",
        "accessKey, a, Set both",
        "secretKey, s, Set both",
        "multiPartUploadPartSize, 1MB, from 5MB to 1GB",
        "serverSideEncryption, yes, expected AES256",
        "roleArn, arn:aws:iam::1:role/r, role_arn in the AWS profile",
        "iamRoleBasedAccessEnabled, true, role_arn in the AWS profile",
        "ssekmsKeyId, k, serverSideEncryption=aws:kms"
    })
    void aValueThatCannotWorkIsRefusedByItsKey(String key, String value, String words) {
        assertThatThrownBy(() -> S3Settings.parse(PREFIX, Map.of(PREFIX + key, value)))
                .isInstanceOf(WinnowException.class)
                .hasMessageContainingAll(PREFIX + key, words);
    }

    @Test
    void aRoleThatIsTurnedOffIsPassedOver() {
        assertThat(S3Settings.parse(
                        "", Map.of("roleArn", "arn:aws:iam::1:role/r", "iamRoleBasedAccessEnabled", "False")))
                .isEqualTo(S3Settings.parse("", Map.of()));
    }

    @Test
    void keysAreNeverShown() {
        Map<String, String> given = Map.of(PREFIX + "accessKey", "hush1", PREFIX + "secretKey", "hush2");
        S3Settings settings = S3Settings.parse(PREFIX, given);

        assertThat(settings.keys()).isEqualTo(new S3Settings.Keys("hush1", "hush2"));
        assertThat(settings + " " + Secrets.mask(given)).doesNotContain("hush");
    }

    @ParameterizedTest
    @CsvSource({
        "s3://b1, s3://b1/x, s3://b1/x",
        "s3://b1/, s3://b1/x, s3://b1/x",
        "S3A://b1/p/q/, s3://b1/p/q/x, s3://b1/p/q/x",
        "s3://b_1/my data#1, s3://b_1/my data#1/x, s3://b_1/my%20data%231/x"
    })
    void aPathIsReadAsItIsWritten(String folder, String text, String uri) {
        S3Path file = S3Path.parse(folder).resolve("x");

        assertThat(file).hasToString(text);
        assertThat(file.uri()).hasToString(uri);
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3://", "s3:/bucket", "s3:///key", "s3://me:secret@bucket/key", "s3://host:9000/bucket"})
    void aMalformedPathIsNotTakenForAFolder(String text) {
        assertThat(S3Path.isMeantBy(text)).isTrue();
        assertThatThrownBy(() -> S3Path.parse(text)).hasMessageContaining("expected s3://BUCKET");
    }
}
